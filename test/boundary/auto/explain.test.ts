import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { detect } from "../../../src/jobs/detect.js";
import { warcFile } from "../../support/warc.js";
import { anchors, bare, campus, designed, detectIn, type Pages, recordsOf, under, UNIVERSITY } from "./sites.js";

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
    expect(close.sites[0].evidence.at(-1)).toMatch(/^A close call.*Gearbox/);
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

  test("the seed is in, scores agree with verdicts, alternatives nest, and order changes nothing", async () => {
    const holds = async (crawl: Pages) => {
      const seeds = Object.keys(crawl).slice(0, 3);
      const { sites } = await detectIn(crawl, seeds);
      for (const site of sites) {
        expect(site.pages.map((page) => page.url)).toContain(site.seed);
        expect(site.pages.filter(({ score }) => score < 0.5)).toEqual([]);
        expect(site.outsidePages!.filter(({ score }) => score >= 0.5)).toEqual([]);
        const sizes = site.alternatives.map(({ pageCount }) => pageCount);
        expect(sizes).toEqual([...new Set(sizes)].filter((size) => size !== site.pages.length).sort((a, b) => a - b));
      }
      const reversed = await detect([warcFile(recordsOf(crawl).reverse())], { seeds, outsidePages: true });
      expect(reversed.sites).toEqual(sites);
    };
    await fc.assert(fc.asyncProperty(crawls, holds), { seed: 3, numRuns: 15 });
  });
});
