// Synthetic crawls, one for each kind of boundary. Each lists the sites that it is made of.
import { redirect } from "../../support/warc.js";
import { anchors, bare, campus, designed, handMade, under, UNIVERSITY, type Pages } from "./sites.js";

export interface Kind {
  sites: Pages[];
  /** Records that are no pages. */
  extra?: Buffer[];
}

const CLUB = "http://club.example/";
const series = (stem: string, count: number) => Array.from({ length: count }, (_, index) => `${stem}${index}`);
const each = (urls: string[], html: (url: string, index: number) => string): Pages =>
  Object.fromEntries(urls.map((url, index) => [url, html(url, index)]));
const styled = (title: string, links: string[] = []) =>
  `<title>${title}</title><link rel="stylesheet" href="/x.css"><nav class="menu">${anchors(links)}</nav>`;

const MENU = under(CLUB).slice(0, 4);
const club = (design: Parameters<typeof designed>[1] = {}) => designed(under(CLUB), { name: "Club", ...design });
const stranger = designed(under("http://other.example/"), { name: "Other" });
const departments = ({ centre, chemistry, physics, history }: ReturnType<typeof campus>) => [
  centre,
  chemistry,
  physics,
  history,
];

/** Schools at /node/N under a district's banner, which lists them. Only its "Home" link shows whose a page is. */
function district(): Kind {
  const node = (hundred: number) => series(`${UNIVERSITY}node/${hundred}0`, 8);
  const banner = [...node(1).slice(0, 4), node(2)[0], node(3)[0]];
  const school = (urls: string[]) =>
    designed(urls, { banner, head: () => `${anchors(banner)}<a href="${urls[0]}">Home</a>` });
  return { sites: [1, 2, 3].map((hundred) => school(node(hundred))) };
}

/** Manuals with one name and one logo, and each with its own table of contents on every page. */
function shelf(): Kind {
  const manuals = ["gears", "pumps", "valves"].map((name) => under(`${CLUB}${name}/`));
  const top = { [CLUB]: designed([CLUB], { name: "Kit", mentions: manuals.map(([home]) => home) })[CLUB] };
  return { sites: [top, ...manuals.map((urls) => designed(urls, { name: "Kit", banner: [CLUB] }))] };
}

/** Departments whose front pages lie beside their folders, and which all have a page with one title. */
function faculty(): Kind {
  const sites = ["art", "law", "music"].map((name) => {
    const urls = [`${UNIVERSITY}${name}.html`, ...under(`${UNIVERSITY}${name}/`, ["a", "b", "c", "d", "e"])];
    const pages = designed(urls, { footer: [`${UNIVERSITY}life`] });
    return { ...pages, [urls[5]]: pages[urls[5]].replace(/<title>.*<\/title>/, "<title>Student life</title>") };
  });
  const centre = designed(under(UNIVERSITY, ["life", "a", "b", "c"]), { name: "Student life" });
  return { sites: [centre, ...sites] };
}

const logo = (url: string) => `<a class="logo" href="${url}">Logo</a>`;

/** A small top, and three sections that its menu lists and that repeat that menu. */
function desks(nameOf: (desk: string) => string, { sideMenu = false, home = false } = {}): Pages {
  const fronts = under(CLUB, ["sport/", "arts/", "money/"]);
  const sections = fronts.map((front) => {
    const urls = [front, ...series(`${front}story`, 12)];
    const head = () => anchors([CLUB, ...fronts]) + (home ? `<a href="${front}">Home</a>` : "");
    return designed(urls, { name: nameOf(front), head, footer: sideMenu ? urls : [] });
  });
  return Object.assign(
    designed(under(CLUB, ["", "legal", "contact"]), { name: "Club", banner: [CLUB, ...fronts] }),
    ...sections,
  );
}

const twoHosts = (name: string | undefined, host: string, listed = 1, design = {}) => ({
  ...club({ footer: under(host).slice(0, listed) }),
  ...designed(under(host), { name, theme: "second", footer: [CLUB], ...design }),
});

const translated = (url: string) => `<link rel="alternate" hreflang="en" href="${url.replace("verein", "club")}">`;

export const KINDS: Record<string, Kind> = {
  // Under a host's top.
  "departments in a house style": { sites: departments(campus()) },
  "departments with no names": { sites: departments(campus(() => undefined)) },
  "a project with its own name and design": {
    sites: [club({ mentions: [`${CLUB}rocket/`] }), designed(under(`${CLUB}rocket/`), { name: "Rocket", theme: "r" })],
  },
  "reference pages in a folder named for them": {
    sites: [
      {
        ...club({ mentions: [`${CLUB}docs/v1/`] }),
        ...designed(under(`${CLUB}docs/v1/`), { name: "By Docgen", theme: "d" }),
      },
    ],
  },
  "a program with another design that the main menu leads to": {
    sites: [
      { ...club({ footer: [`${CLUB}kb/`] }), ...designed(under(`${CLUB}kb/`), { name: "Answers", theme: "kb" }) },
    ],
  },
  "the same with no name, in a folder that tells nothing": {
    sites: [{ ...club({ footer: [`${CLUB}rota/`] }), ...designed(under(`${CLUB}rota/`), { theme: "rota" }) }],
  },
  "a site with its own name and design that the main menu leads to": {
    sites: [
      club({ footer: [`${CLUB}museum/`] }),
      designed(under(`${CLUB}museum/`), { name: "Museum of Tides", theme: "tides", footer: [CLUB] }),
    ],
  },
  "a section with a longer name and a side menu": {
    sites: [
      {
        ...designed([...under(CLUB), ...series(`${CLUB}p`, 4)], { name: "Club", footer: [`${CLUB}join/`] }),
        ...designed(under(`${CLUB}join/`), { name: "Joining | Club", banner: MENU }),
      },
    ],
  },
  "a newspaper whose desks are each larger than its top": { sites: [desks((desk) => `${desk} | Club`)] },
  "sections with long side menus": { sites: [desks(() => "Club", { sideMenu: true })] },
  "sections whose side menus start with Home": { sites: [desks(() => "Club", { sideMenu: true, home: true })] },
  "a landing page with parts named after it": {
    sites: [
      {
        [CLUB]: bare("Club", `${CLUB}hilfe/`, `${CLUB}aktuelles/`),
        ...designed(under(`${CLUB}hilfe/`), { name: "Club Hilfe", theme: "h", footer: [CLUB] }),
        ...designed(under(`${CLUB}aktuelles/`), { name: "Club Aktuelles", theme: "a", footer: [CLUB] }),
      },
    ],
  },
  "people's own sites under /blogs/": {
    sites: [
      club({ mentions: under(`${CLUB}blogs/`, ["ada/", "bob/"]) }),
      ...["ada", "bob"].map((name) =>
        designed(under(`${CLUB}blogs/${name}/`), {
          name: `${name} writes`,
          theme: name,
          head: () => logo(`${CLUB}blogs/${name}/`),
        }),
      ),
    ],
  },
  "conferences whose years have two digits": {
    sites: [
      club(),
      ...["22", "23"].map((year) =>
        designed(under(`${CLUB}y${year}/`), { name: `Club '${year}`, theme: `y${year[1] === "2" ? "a" : "b"}` }),
      ),
    ],
  },
  "sites under a lone portal": {
    sites: [
      { [CLUB]: bare("Books", `${CLUB}a/`, `${CLUB}b/`) },
      ...["a", "b"].map((name) => designed(under(`${CLUB}${name}/`), { name: `Book ${name}` })),
    ],
  },
  "a user's folder with two designs": {
    sites: [
      club(),
      {
        ...designed(under(`${CLUB}~ada/`), { name: "Ada" }),
        ...designed(under(`${CLUB}~ada/logic/`), { name: "Logic" }),
      },
    ],
  },
  "a front page that nothing links to": { sites: [club(), { [`${CLUB}ada/`]: bare("Ada", CLUB) }] },
  "odd pages": { sites: [{ ...club(), [`${CLUB}minutes/may.html`]: bare("Minutes") }] },

  // Under one banner, or in one folder.
  "schools at opaque addresses": district(),
  "manuals under one logo": shelf(),
  "departments beside their folders": faculty(),
  "two sites in one database, with an odd page each": {
    sites: [1, 2].map((id) => {
      const urls = series(`${CLUB}?id=${id}0`, 7);
      return {
        ...designed(urls.slice(0, 6), { name: `Site ${id}`, mentions: [urls[6]] }),
        [urls[6]]: bare(`Odd ${id}`),
      };
    }),
  },
  "sections of one site in a database": {
    sites: [
      Object.assign(
        {},
        ...["Sport", "Arts"].map((name, id) =>
          designed(series(`${CLUB}?id=${id + 1}0`, 8), {
            name: `${name} | Club`,
            head: () => logo(CLUB),
            footer: [`${CLUB}?id=100`, `${CLUB}?id=200`],
          }),
        ),
      ),
    ],
  },
  "a leaked page of a third site in that database": {
    sites: [
      designed(series(`${CLUB}?id=10`, 6), { name: "Law", mentions: [`${CLUB}?id=200`] }),
      { [`${CLUB}?id=200`]: bare("Music", ...series(`${CLUB}?id=30`, 5)) },
    ],
  },
  "a paginated list with its own title": {
    sites: [
      {
        ...designed(series(`${CLUB}?id=10`, 12), { name: "Club" }),
        ...each(series(`${CLUB}?page=`, 6), () =>
          designed([CLUB], { banner: [...series(`${CLUB}?id=10`, 4), ...series(`${CLUB}?page=`, 6)] })[CLUB].replace(
            /On club example/,
            "Latest",
          ),
        ),
      },
    ],
  },

  // On two hosts.
  "a blog on its own host": { sites: [twoHosts("Club Blog", "http://diary.club.example/"), stranger] },
  "a nameless host named as a section": { sites: [twoHosts(undefined, "http://events.club.example/"), stranger] },
  "a host with much of the main menu": { sites: [twoHosts("Annex", "http://annex.club.example/", 3), stranger] },
  "a nameless host in a crawl with nothing else": { sites: [twoHosts(undefined, "http://annex.club.example/")] },
  "a nameless host in a wider crawl": {
    sites: [
      club({ footer: ["http://annex.club.example/"] }),
      designed(under("http://annex.club.example/"), { theme: "a", footer: [CLUB] }),
      stranger,
    ],
  },
  "a sister project on the same domain": {
    sites: [
      club({ footer: ["http://docs.club.example/"] }),
      designed(under("http://docs.club.example/"), { name: "Rocket", footer: [CLUB] }),
    ],
  },
  "a section that has moved": {
    sites: [
      {
        ...club({ footer: [`${CLUB}youth/`] }),
        ...designed(under("http://youth.club.example/"), { name: "Club: Youth", theme: "y", footer: [CLUB] }),
      },
      stranger,
    ],
    extra: [redirect(`${CLUB}youth/`, "http://youth.club.example/")],
  },
  "a host with and without www": {
    sites: [{ ...club(), ...designed(under("http://www.club.example/"), { name: "Club", theme: "old" }) }],
  },
  "source listings on another host": {
    sites: [
      {
        ...club({ mentions: series("http://pages.example/src/f", 4) }),
        ...each(series("http://pages.example/src/f", 4), (url) => bare(url)),
      },
    ],
  },
  "two manuals with nearly one name": {
    sites: ["Engine", "Gearbox"].map((part) => designed(under(`${CLUB}${part}/`), { name: `The Acme ${part} Manual` })),
  },

  // Languages.
  "editions on hosts of their own, all with one lang": {
    sites: [
      {
        ...club({ footer: ["http://ru.club.example/"] }),
        ...designed(under("http://ru.club.example/"), { name: "Клуб" }),
      },
      stranger,
    ],
  },
  "an edition on another domain, by hreflang": {
    sites: [
      { ...club(), ...designed(under("http://verein.example/"), { name: "Verein", theme: "de", head: translated }) },
      stranger,
    ],
  },
  "editions in folders named in full": {
    sites: [
      {
        ...designed(under(`${CLUB}english/`), { name: "The club", footer: [`${CLUB}deutsch/`] }),
        ...designed(under(`${CLUB}deutsch/`), { name: "Der Verein", language: "de", footer: [`${CLUB}english/`] }),
      },
      stranger,
    ],
  },
  "versions of one manual": {
    sites: [
      Object.assign(
        {},
        ...["1.0", "latest"].map((version) =>
          designed(under(`${CLUB}${version}/`), { name: `Kit ${version === "1.0" ? version : "2.0"}` }),
        ),
      ),
    ],
  },
  "a lab in another language that links to its neighbour": {
    sites: [
      designed(under(`${UNIVERSITY}physik/`), { name: "Physik", language: "de" }),
      designed(under(`${UNIVERSITY}quantum/`), { name: "Quantum", footer: [`${UNIVERSITY}physik/`] }),
    ],
  },
  "a department at what looks like a language": {
    sites: [club(), designed(series("http://it.club.example/desk", 6), { name: "Computing", banner: [CLUB] })],
  },

  // Pages with little to go by.
  "a splash page on another host": {
    sites: [
      {
        [CLUB]: bare("Welcome", "http://web.club.example/"),
        ...designed(under("http://web.club.example/"), { name: "Club" }),
      },
    ],
  },
  "posts that only scripts link to": {
    sites: [
      each(
        series(`${CLUB}posts/p`, 5).map((url) => `${url}/`),
        (url) => styled(`${url} | Club`),
      ),
    ],
  },
  "hand-made folders with no front page": {
    sites: [{ ...handMade(under(`${CLUB}a/`, ["x", "y", "z"]), [`${CLUB}b/w`]), [`${CLUB}b/w`]: bare("W") }],
  },
  "a loose heap of many people's pages": {
    sites: [
      each([CLUB, ...series(`${CLUB}~user`, 11).map((url) => `${url}/`), "http://lab.club.example/"], (url) =>
        bare(url),
      ),
    ],
  },
  "a nameless section with a way up": {
    sites: [
      {
        ...designed([`${CLUB}kit/`, ...series(`${CLUB}kit/t`, 7)], { mentions: [`${CLUB}kit/lists/`] }),
        ...designed(under(`${CLUB}kit/lists/`), { footer: [`${CLUB}kit/`] }),
      },
    ],
  },
  "pages with one name and no common menu": {
    sites: [
      {
        ...each(series(`${CLUB}class`, 8), (url, index) =>
          styled(`${url} | Kit`, [`${CLUB}class0`, `${CLUB}class1`, `http://pages.example/file${index}`]),
        ),
        ...each(series("http://pages.example/file", 8), (url, index) =>
          styled(`${url} | Kit`, [...series("http://pages.example/file", 2), `${CLUB}class${index}`]),
        ),
      },
    ],
  },
  "an index on another host whose pages all link to each other": {
    sites: [
      {
        ...designed(series(`${CLUB}page`, 10), { name: "Kit", mentions: ["http://pages.example/letter0"] }),
        ...designed(series("http://pages.example/letter", 7), {
          name: "Index | Kit",
          banner: series(`${CLUB}page`, 1),
          footer: series("http://pages.example/letter", 7),
        }),
      },
    ],
  },
  "an untitled page elsewhere with the site's menu": {
    sites: [
      {
        ...club({ mentions: ["http://pages.example/form"] }),
        "http://pages.example/form": designed(["http://pages.example/form"], { banner: MENU.slice(0, 4) })[
          "http://pages.example/form"
        ],
      },
    ],
  },
};
