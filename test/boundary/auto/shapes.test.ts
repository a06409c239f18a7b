import { describe, expect, test } from "@jest/globals";
import { redirect } from "../../support/warc.js";
import { anchors, bare, campus, designed, handMade, siteIn, sitesIn, under, UNIVERSITY, urlsOf } from "./sites.js";

const CLUB = "http://club.example/";
const stranger = designed(under("http://other.example/"), { name: "Other", mentions: [CLUB] });
const club = designed(under(CLUB), { name: "Club", mentions: ["http://other.example/"] });
const numbered = (count: number, url: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => url(index));

describe("a whole host", () => {
  test("leaves out a linked host with the same template", async () => {
    expect(await siteIn({ ...club, ...stranger }, CLUB)).toEqual(urlsOf(club));
  });

  test("keeps sections of other designs, and odd pages", async () => {
    const blog = designed(under(`${CLUB}blog/`), { name: "Club blog", theme: "blog" });
    const odd = { [`${CLUB}files/minutes.html`]: bare("Minutes"), [`${CLUB}old.html`]: bare("Old") };
    expect(await siteIn({ ...club, ...blog, ...odd, ...stranger }, CLUB)).toEqual(urlsOf(club, blog, odd));
  });

  test("leaves out its users' own folders", async () => {
    const ada = handMade(under(`${CLUB}~ada/`), [CLUB]);
    expect(await siteIn({ ...club, ...ada }, CLUB)).toEqual(urlsOf(club));
  });

  test("is one site with and without www", async () => {
    const twin = designed(under("http://www.club.example/"), { name: "Club" });
    expect(await siteIn({ ...club, ...twin, ...stranger }, CLUB)).toEqual(urlsOf(club, twin));
  });

  test("leaves out a sign-on page that one of its links redirects to", async () => {
    const site = designed(under(CLUB), { name: "Club", footer: [`${CLUB}members`] });
    const signOn = { "http://login.club.example/?next=members": bare("Sign in", CLUB) };
    const hop = redirect(`${CLUB}members`, "http://login.club.example/?next=members");
    expect(await siteIn({ ...site, ...signOn }, CLUB, [hop])).toEqual(urlsOf(site));
  });
});

describe.each([
  ["a name of their own and the university's", (subject: string) => `${subject} | Uni`],
  ["a name of their own", (subject: string) => `Department of ${subject}`],

  ["no name", () => undefined],
])("look-alike siblings with %s", (_, nameOf) => {
  const { chemistry, centre, all } = campus(nameOf);

  test.each(["chemistry/", "chemistry/news/first.html"])("are told apart from the seed %s", async (seed) => {
    expect(await siteIn(all, UNIVERSITY + seed)).toEqual(urlsOf(chemistry));
  });

  test("are left out from the seed above them", async () => {
    expect(await siteIn(all, UNIVERSITY)).toEqual(urlsOf(centre));
  });
});

describe.each([
  ["with a template", (urls: string[]) => designed(urls, { name: urls[0] })],
  ["without one", handMade],
])("a site %s whose front page has no final slash", (_, make) => {
  const [ada, bob] = ["ada", "bob"].map((user) => make(under(CLUB + user, ["", "/a", "/b", "/c", "/d"])));

  test.each(["ada", "ada/b"])("is told from its sibling, from the seed %s", async (seed) => {
    expect(await siteIn({ ...ada, ...bob }, CLUB + seed)).toEqual(urlsOf(ada));
  });
});

describe("a seed deep inside its site", () => {
  test("finds the site from a section with a side menu and a longer name", async () => {
    const menu = under(CLUB, ["", "about.html", "people.html", "guide/"]);
    const top = designed([...menu.slice(0, 3), ...under(CLUB, ["a.html", "b.html"])], { name: "Club", banner: menu });
    const guide = designed(under(`${CLUB}guide/`), { name: "Guide | Club", banner: menu });
    expect(await siteIn({ ...top, ...guide, ...stranger }, `${CLUB}guide/about.html`)).toEqual(urlsOf(top, guide));
  });

  test("finds the site from a page without its template", async () => {
    const site = designed(under(CLUB), { name: "Club", mentions: [`${CLUB}files/minutes.html`] });
    const odd = { [`${CLUB}files/minutes.html`]: bare("Minutes") };
    expect(await siteIn({ ...site, ...odd, ...stranger }, `${CLUB}files/minutes.html`)).toEqual(urlsOf(site, odd));
  });

  test("takes in all of a user's folder", async () => {
    const ada = { ...handMade(under(`${CLUB}~ada/`)), ...designed(under(`${CLUB}~ada/course/`), { name: "Logic" }) };
    expect(await siteIn({ ...club, ...ada }, `${CLUB}~ada/course/`)).toEqual(urlsOf(ada));
  });
});

describe("a scattered site", () => {
  test.each([
    ["two hosts", "http://pages.example/club/", "Club"],
    ["two hosts, with no name", "http://pages.example/club/", undefined],
    ["two folders", `${CLUB}archive/2020/`, "Club"],
  ])("is found over %s", async (_, second, name) => {
    const site = designed([...under(`${CLUB}main/`), ...under(second, ["a.html", "b.html", "c.html"])], { name });
    const neighbour = designed(under(new URL("../band/", second).href), { name: "Band" });
    expect(await siteIn({ ...site, ...neighbour }, `${CLUB}main/`)).toEqual(urlsOf(site));
  });

  test("has a host of another design that takes up much of its menu", async () => {
    const wiki = designed(under("http://wiki.club.example/"), { name: "Wiki", theme: "wiki", footer: [CLUB] });
    const site = designed(under(CLUB), { name: "Club", footer: Object.keys(wiki).slice(0, 3) });
    expect(await siteIn({ ...site, ...wiki, ...stranger }, CLUB)).toEqual(urlsOf(site, wiki));
  });

  test("has its translation", async () => {
    const english = designed(under(`${CLUB}en/`), { name: "The club", footer: [`${CLUB}de/`] });
    const german = designed(under(`${CLUB}de/`), { name: "Der Verein", language: "de", footer: [`${CLUB}en/`] });
    expect(await siteIn({ ...english, ...german, ...stranger }, `${CLUB}en/`)).toEqual(urlsOf(english, german));
  });

  test("has a nameless host that its menu and no more ties to it only when the crawl has little else", async () => {
    const annex = designed(under("http://annex.club.example/"), { theme: "annex", footer: [CLUB] });
    const site = designed(under(CLUB), { name: "Club", footer: ["http://annex.club.example/"] });
    expect(await siteIn({ ...site, ...annex }, CLUB)).toEqual(urlsOf(site, annex));
    expect(await siteIn({ ...site, ...annex, ...stranger }, CLUB)).toEqual(urlsOf(site));
  });
});

describe.each([
  ["named", "Club", "Band"],
  ["nameless", undefined, undefined],
])("%s sites at opaque addresses", (_, name, otherName) => {
  const at = (id: number) => `http://cms.example/index.php?id=${id}`;

  test("are told apart, and keep their odd pages", async () => {
    const site = designed(
      numbered(8, (index) => at(2 * index)),
      { name, mentions: [at(1), at(100)] },
    );
    const other = designed(
      numbered(8, (index) => at(2 * index + 1)),
      { name: otherName, mentions: [at(101)] },
    );
    const odd = { [at(100)]: bare("Minutes") };
    expect(await siteIn({ ...site, ...other, ...odd, [at(101)]: bare("Gigs") }, at(4))).toEqual(urlsOf(site, odd));
  });
});

describe("hand-made sites", () => {
  const [ada, bob] = ["ada", "bob"].map((user) => handMade(under(`${CLUB}${user}/`), [CLUB, `${CLUB}bob/`]));
  const all = { [CLUB]: bare("Members", `${CLUB}ada/`, `${CLUB}bob/`), ...ada, ...bob };

  test.each(["ada/", "ada/people.html", "ada/news/first.html"])("are told apart from the seed %s", async (seed) => {
    expect(await siteIn(all, CLUB + seed)).toEqual(urlsOf(ada));
  });

  test("are found over two hosts", async () => {
    const site = handMade([...under(CLUB), ...under("http://pages.example/club/")], ["http://other.example/"]);
    expect(await siteIn({ ...site, ...stranger }, CLUB)).toEqual(urlsOf(site));
  });

  test("stay on their host", async () => {
    const site = handMade(under("http://ada.club.example/"), ["http://bob.club.example/"]);
    const other = handMade(under("http://bob.club.example/"), ["http://ada.club.example/"]);
    expect(await siteIn({ ...site, ...other }, "http://ada.club.example/")).toEqual(urlsOf(site));
  });

  test("run on over their domain when a host is only a loose heap of pages", async () => {
    const urls = [
      CLUB,
      ...numbered(11, (index) => `${CLUB}~user${index}/`),
      "http://lab.club.example/",
      "http://far.example/",
    ];
    const chain = Object.fromEntries(
      urls.map((url, index) => [url, bare(`Page ${index}`, ...urls.slice(index + 1, index + 2))]),
    );
    expect(await siteIn(chain, CLUB)).toEqual(urls.slice(0, -1).sort());
  });
});

describe("a seed that only leads into its site", () => {
  test.each([
    ["a splash page above the site", CLUB, `${CLUB}site/`, (home: string) => bare("Welcome", home)],
    ["a splash page with a name of its own", `${CLUB}welcome.html`, `${CLUB}site/`, (home: string) => bare("Hi", home)],
    ["a splash page on another host", CLUB, "http://web.club.example/", (home: string) => bare("Welcome", home)],

    ["a frameset", CLUB, "http://pages.example/club/", (home: string) => `<frameset><frame src="${home}"></frameset>`],
    [
      "a meta refresh",
      CLUB,
      "http://pages.example/club/",
      (home: string) => `<meta http-equiv="refresh" content="0; url=${home}">`,
    ],
  ])("leads to the site behind %s", async (_, seed, home, entrance) => {
    const site = { [seed]: entrance(home), ...designed(under(home), { name: "Club" }) };
    const neighbour = designed(under("http://pages.example/band/"), { name: "Band" });
    expect(await siteIn({ ...site, ...neighbour }, seed)).toEqual(urlsOf(site));
  });
});

describe("tiny sites and crawls", () => {
  test("a site of one page stays one page", async () => {
    const page = { [CLUB]: bare("Ada", "http://other.example/", "http://other.example/about.html") };
    expect(await siteIn({ ...page, ...stranger }, CLUB)).toEqual([CLUB]);
  });

  test("a site of one page in another's folder stays one page", async () => {
    const page = { [`${CLUB}ada/`]: bare("Ada", CLUB, "http://other.example/") };
    expect(await siteIn({ ...page, ...club }, `${CLUB}ada/`)).toEqual([`${CLUB}ada/`]);
  });

  test.each([1, 2, 3])("a crawl of %i pages is kept whole", async (count) => {
    const site = handMade(under(CLUB).slice(0, count));
    expect(await siteIn(site, CLUB)).toEqual(urlsOf(site));
  });

  test("a crawl of three pages can have an outside", async () => {
    const site = handMade(under(CLUB).slice(0, 2), ["http://other.example/"]);
    expect(await siteIn({ ...site, "http://other.example/": bare("Other", CLUB) }, CLUB)).toEqual(urlsOf(site));
  });
});

describe("a flood of near-duplicates", () => {
  const flood = (root: string, html: (next: string) => string) =>
    Object.fromEntries(
      numbered(200, (index) => `${root}${index}`).map((url, index) => [url, html(`${root}${index + 1}`)]),
    );
  const site = designed(under(`${CLUB}club/`), {
    name: "Club",
    mentions: [`${CLUB}club/days?n=0`, `${CLUB}rooms/days?n=0`],
  });
  const inTemplate = (next: string) => site[`${CLUB}club/about.html`] + `<a href="${next}">next</a>`;

  test.each([
    ["in the site's template", inTemplate],
    ["with no template", (next: string) => bare("Calendar", next)],
  ])("%s costs the site none of its pages", async (_, html) => {
    const own = { ...site, ...flood(`${CLUB}club/days?n=`, html), [`${CLUB}club/minutes.html`]: bare("Minutes") };
    expect(await siteIn({ ...own, ...stranger }, `${CLUB}club/`)).toEqual(urlsOf(own));
  });

  test("under a path that repeats without end leads back up to the site", async () => {
    const urls = numbered(60, (index) => `${CLUB}club/${"a/".repeat(index + 1)}page.html`);
    const loop = Object.fromEntries(urls.map((url) => [url, site[`${CLUB}club/about.html`]]));
    expect(await siteIn({ ...site, ...loop, ...stranger }, urls[50])).toEqual(urlsOf(site, loop));
  });

  test("next door stays out", async () => {
    const rooms = flood(`${CLUB}rooms/days?n=`, (next) => bare("Calendar", next, `${CLUB}club/`));
    expect(await siteIn({ ...site, ...rooms }, `${CLUB}club/`)).toEqual(urlsOf(site));
  });
});

test.each([
  [10, 120],
  [40, 2],
])("%i hosts of %i pages with the same headings are each a site", async (hosts, articles) => {
  const address = (host: number, n: number) => `https://www.site${host}.example/${n ? `part-${n % 12}/${n}.html` : ""}`;
  const siteOf = (host: number) =>
    Object.fromEntries(
      numbered(articles, (n) => address(host, n)).map((url, n) => [
        url,
        `<title>Article ${n} | Site ${host}</title><link rel="stylesheet" href="/theme-${host}.css">
         <nav class="top-${host}">${anchors(numbered(Math.min(30, articles), (item) => address(host, item)))}</nav>
         <main>${anchors([...numbered(10, (k) => address(host, (n * (k + 1) + 1) % articles)), address((7 * n + host * host + (n >> 3)) % hosts, 0)])}</main>`,
      ]),
    );
  const sites = Array.from({ length: hosts }, (_, host) => siteOf(host));
  const found = await sitesIn(
    Object.assign({}, ...sites),
    numbered(hosts, (host) => address(host, 0)),
  );
  expect(found).toEqual(sites.map((site) => urlsOf(site)));
});
