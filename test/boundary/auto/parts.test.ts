// Where a part of a site is hard to tell from a sibling.
import { describe, expect, test } from "@jest/globals";
import { anchors, bare, designed, siteIn, under, UNIVERSITY, urlsOf, type Pages } from "./sites.js";

const CLUB = "http://club.example/";
const series = (stem: string, count: number) => Array.from({ length: count }, (_, index) => `${stem}${index}`);
const nodes = (hundred: number, count: number) => series(`${UNIVERSITY}node/${hundred}0`, count);
const inTemplate = (title: string, links: string[]) =>
  `<title>${title}</title><link rel="stylesheet" href="/campus.css"><nav class="campus-menu">${anchors(links)}</nav>`;
const pagesAt = (urls: string[], html: (url: string, index: number) => string): Pages =>
  Object.fromEntries(urls.map((url, index) => [url, html(url, index)]));

describe("at opaque addresses", () => {
  test("a department stays apart from a university whose banner is longer than its own menu", async () => {
    const banner = under(UNIVERSITY, ["", "study", "visit", "jobs", "maps", "news"]);
    const [law, music] = [nodes(1, 8), nodes(2, 8)].map((urls, index) =>
      designed(urls, { name: `School ${index} | Uni`, banner }),
    );
    const centre = designed(banner, { name: "Uni", banner, mentions: [nodes(1, 1)[0], nodes(2, 1)[0]] });
    expect(await siteIn({ ...centre, ...law, ...music }, nodes(1, 1)[0])).toEqual(urlsOf(law));
  });

  test("stray pages of a namesake do not join a site whose menu they lack", async () => {
    const strays = nodes(2, 5);
    const site = designed(nodes(1, 8), { name: "Manual", mentions: strays });
    const leak = pagesAt(strays, (_, index) => inTemplate(`Stray ${index} | Manual`, [strays[(index + 1) % 5]]));
    leak[strays[4]] += anchors([nodes(1, 8)[6]]);
    expect(await siteIn({ ...site, ...leak }, nodes(1, 1)[0])).toEqual(urlsOf(site));
  });

  test("a seed with no links is in the site whose name it has", async () => {
    const seed = `${UNIVERSITY}node/999`;
    const site = { ...designed(nodes(1, 6), { name: "Law", mentions: [seed] }), [seed]: bare("Fees | Law") };
    expect(await siteIn({ ...site, ...designed(nodes(2, 9), { name: "Music" }) }, seed)).toEqual(urlsOf(site));
  });
});

describe("one site", () => {
  const stranger = designed(under("http://other.example/"), { name: "Other" });

  test("has a nameless section whose own menu ends in the way up", async () => {
    const home = `${CLUB}manual/`;
    const section = designed(under(`${home}lists/`), { footer: [home] });
    const top = designed([home, ...series(`${home}topic`, 7)], { mentions: [`${home}lists/`] });
    expect(await siteIn({ ...top, ...section, ...stranger }, `${home}lists/`)).toEqual(urlsOf(top, section));
  });

  test("has a part with its name and another first link, if links weave the two together", async () => {
    const [classes, files] = [series(`${CLUB}class`, 8), series("http://pages.example/file", 8)];
    const half = (own: string[], other: string[]) =>
      pagesAt(own, (url, index) => inTemplate(`${url} | Kit`, [own[0], own[1], other[index]]));
    const site = { ...half(classes, files), ...half(files, classes) };
    expect(await siteIn({ ...site, ...stranger }, classes[0])).toEqual(urlsOf(site));
  });

  test("has a large index whose pages all link to each other", async () => {
    const [urls, letters] = [series(`${CLUB}page`, 10), series("http://pages.example/letter", 7)];
    const site = designed(urls, { name: "Kit", mentions: [letters[0]] });
    const index = designed(letters, { name: "Index | Kit", banner: urls.slice(0, 4), footer: letters });
    expect(await siteIn({ ...site, ...index, ...stranger }, urls[0])).toEqual(urlsOf(site, index));
  });

  test("gets no second name from the angle brackets in its titles", async () => {
    const [topics, types] = [series(`${CLUB}topic`, 6), series(`${CLUB}type`, 6)];
    const site = {
      ...designed(topics, { name: "Kit", mentions: types }),
      ...pagesAt(types, (_, index) =>
        inTemplate(`Kit: list${index}&lt; T &gt; Class`, [...types.slice(0, 3), topics[index]]),
      ),
    };
    expect(await siteIn({ ...site, ...stranger }, topics[0])).toEqual(urlsOf(site));
  });
});

describe("a folder elsewhere with no name or menu, each page of which the site links to", () => {
  const listings = series("http://pages.example/source/file", 4);
  const site = designed(under(CLUB), { name: "Club", mentions: listings });

  test("is the site's", async () => {
    const folder = pagesAt(listings, (url) => bare(url));
    expect(await siteIn({ ...site, ...folder }, CLUB)).toEqual(urlsOf(site, folder));
  });

  test("is a leak if it leads on to pages that were not captured", async () => {
    const folder = pagesAt(listings, (url) => bare(url, `${url}-more`));
    expect(await siteIn({ ...site, ...folder }, CLUB)).toEqual(urlsOf(site));
  });
});
