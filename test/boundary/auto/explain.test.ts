import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { detect } from "../../../src/jobs/detect.js";
import { sites } from "../../../src/jobs/sites.js";
import { warcFile } from "../../support/warc.js";
import { anchors, bare, campus, designed, detectIn, recordsOf, under, UNIVERSITY, type Pages } from "./sites.js";

const SEED = `${UNIVERSITY}chemistry/news/first.html`;
const library = designed(under("http://library.uni.example/"), { name: "Library", theme: "books" });
const pages = { ...campus().all, ...library, "http://far.example/": bare("Far") };

describe("auto's account of a site", () => {
  test("names what holds the site together, and where it lies", async () => {
    const { evidence } = (await detectIn(pages, [SEED])).sites[0];
    expect(evidence[0]).toMatch(/^6 pages .*“chemistry \| Uni”.*template.*menu/);
    expect(evidence[1]).toBe("The site lies under www.uni.example/chemistry/.");
  });

  test("gives each page a reason", async () => {
    const [site] = (await detectIn(pages, [SEED])).sites;
    const reasons = new Map([...site.pages, ...site.outsidePages!].map(({ url, reason }) => [url, reason]));
    expect(reasons.get(SEED)).toBe("has the site's name, template and menu");
    expect(reasons.get("http://library.uni.example/")).toBe("on another host");
    expect(reasons.get("http://far.example/")).toBe("in another domain");
  });

  test("offers the seed's folder, the site above, the host and the domain", async () => {
    const { alternatives } = (await detectIn(pages, [SEED])).sites[0];
    expect(alternatives.map(({ pageCount }) => pageCount)).toEqual([2, 11, 23, 29]);
  });

  test("is sure of a plain case, and warns of a close one", async () => {
    const manual = (part: string) =>
      designed(under(`http://docs.example/${part}/`), { name: `The Acme ${part} Manual` });
    const plain = await detectIn({ ...manual("Engine"), ...library }, ["http://docs.example/Engine/"]);
    const close = await detectIn({ ...manual("Engine"), ...manual("Gearbox") }, ["http://docs.example/Engine/"]);
    expect(plain.sites[0].confidence).toBeGreaterThan(0.9);
    expect(plain.warnings).toEqual([]);
    expect(close.warnings.map(({ code }) => code)).toEqual(["doubtful-boundary"]);
    expect(close.warnings[0].message).toMatch(/rival is alternative 1, of 12 pages.*Gearbox.*nearly this name/);
    expect(close.sites[0].evidence.at(-1)).toMatch(/^A close call.*Gearbox/);
  });

  test("names each site that it leaves out and that its menu leads to", async () => {
    const footer = ["http://library.uni.example/people.html", "http://far.example/"];
    const site = designed(under(`${UNIVERSITY}law/`), { name: "Law", footer });
    const { evidence } = (await detectIn({ ...pages, ...site }, [`${UNIVERSITY}law/`])).sites[0];
    expect(evidence).toContain(`The site's menu also leads to what is left out at ${footer.join(" ")}`);
  });

  test("warns if the seed is the front page of a folder that no menu leads to, and gets much more", async () => {
    const folder = under(`${UNIVERSITY}lab/`);
    const site = designed([...under(UNIVERSITY), ...folder], {
      name: "Uni",
      head: (url) => anchors(folder.includes(url) ? [UNIVERSITY, folder[0]] : []),
    });
    const more = designed([...under(UNIVERSITY), ...under(`${UNIVERSITY}more/`)], { name: "Uni" });
    const crawl = { ...more, ...site };
    expect((await detectIn(crawl, [UNIVERSITY])).warnings).toEqual([]);
    const { sites, warnings } = await detectIn(crawl, [folder[0]]);
    expect(sites[0].pages).toHaveLength(18);
    expect(warnings[0].message).toMatch(/of 6 pages. Only the pages under www.uni.example.lab., whose front page/);
  });

  test("warns if links alone would draw another boundary", async () => {
    // Two hosts with nothing in common, except that each page links to every other.
    const [ours, theirs] = ["http://a.example/", "http://b.example/"].map((host) => under(host));
    const crawl = {
      ...designed(ours, { name: "A", theme: "a", footer: [...ours, ...theirs] }),
      ...designed(theirs, { name: "B", theme: "b", footer: [...ours, ...theirs] }),
      ...library,
    };
    const { sites, warnings } = await detectIn(crawl, [ours[0]]);
    expect(sites[0].pages).toHaveLength(6);
    expect(warnings[0].message).toMatch(/of 12 pages. As links alone would draw it, with 6 pages/);
  });
});

describe("on any crawl", () => {
  const url = fc
    .tuple(
      fc.constantFrom("a.example", "www.a.example", "b.a.example", "c.example"),
      fc.constantFrom("/", "/x/", "/x/y/", "/~u/", "/x-y/"),
      fc.constantFrom("", "y", "p.html", "q.html", "?id=1", "?id=2/3"),
    )
    .map((parts) => `http://${parts.join("")}`);
  const html = fc
    .tuple(
      fc.constantFrom("", "One | A", "Two | A", "B"),
      fc.constantFrom("", "s", "t"),
      fc.array(url, { maxLength: 12 }),
    )
    .map(([title, theme, links]) => `<title>${title}</title><div class="${theme}">${anchors(links)}</div>`);
  const crawls = fc.dictionary(url, html, { minKeys: 1, maxKeys: 60, size: "max" });

  test("the seed is in, scores agree with verdicts, and order changes nothing", async () => {
    const holds = async (crawl: Pages) => {
      const seeds = Object.keys(crawl).slice(0, 3);
      const { sites } = await detectIn(crawl, seeds);
      for (const site of sites) {
        expect(site.pages.map((page) => page.url)).toContain(site.seed);
        expect(site.pages.filter(({ score }) => score < 0.5)).toEqual([]);
        expect(site.outsidePages!.filter(({ score }) => score >= 0.5)).toEqual([]);
      }
      const reversed = await detect([warcFile(recordsOf(crawl).reverse())], { seeds, outsidePages: true });
      expect(reversed.sites).toEqual(sites);
    };
    await fc.assert(fc.asyncProperty(crawls, holds), { seed: 3, numRuns: 15 });
  });

  test("the sites form a tree that has each page once, and any page gives its site", async () => {
    const holds = async (crawl: Pages, pick: number) => {
      const file = warcFile(recordsOf(crawl));
      const tree = (await sites([file])).sites;
      const urlsIn = (site: { pages: { url: string }[] }) => site.pages.map(({ url }) => url);
      expect(tree.flatMap(urlsIn).sort()).toEqual(Object.keys(crawl).sort());
      for (const { id, parent } of tree) expect(parent ?? 0).toBeLessThan(id);

      const site = tree[pick % tree.length];
      const seeds = [urlsIn(site)[pick % site.pages.length]];
      const [found] = (await detect([file], { seeds })).sites;
      expect(urlsIn(found)).toEqual(urlsIn(site));
      const sizes = found.alternatives.map(({ pageCount }) => pageCount);
      expect(sizes).toEqual([...new Set(sizes)].filter((size) => size !== site.pages.length).sort((a, b) => a - b));
      for (const { id, pageCount } of found.alternatives) {
        const [other] = (await detect([file], { seeds, alternative: id })).sites;
        expect(urlsIn(other)).toHaveLength(pageCount);
        expect(urlsIn(other)).toContain(seeds[0]);
      }
    };
    await fc.assert(fc.asyncProperty(crawls, fc.nat(), holds), { seed: 4, numRuns: 40 });
  });
});
