import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { detect } from "../../src/index.js";
import { labelsCsv, overridesCsv } from "../../src/report/browser/review/downloads.js";
import { FolderTree } from "../../src/report/browser/review/folders.js";
import { pageTable } from "../../src/report/browser/review/pages.js";
import { Review } from "../../src/report/browser/review/review.js";
import { reportOn } from "../support/report.js";
import { scratchFile } from "../support/scratch.js";
import { page, redirect, response, warcFile } from "../support/warc.js";

const U = "http://u.example";
const PATHS = [
  ...["/", "/chem/", "/chem/a,b", "/chem/old/1", "/chem/old/2", "/chem/old/*", "/chemistry", "/maths/index.html"],
  ...["/maths/~x/%C3%A9", '/maths/"q"?a=/b/', "/news/1", "/news/2", "/news/3", "/shared/about"],
];
const CRAWL = warcFile([
  ...PATHS.map((path) => page(U + path, path, [], '<link rel="stylesheet" href="/shared/css/site.css">')),
  page("https://u.example/maths/", "Another spelling"),
  page("https://v.example:8443/x/1", "Elsewhere"),
  response(`${U}/shared/css/site.css`, "p {}", { mime: "text/css" }),
  response(`${U}/news/private.pdf`, "%PDF", { mime: "application/pdf" }),
  redirect(`${U}/start`, `${U}/chem/`),
]);

async function open({ seeds = [`${U}/chem/`], given = "" } = {}) {
  const options = { method: "prefix", seeds } as const;
  const { data } = await reportOn(CRAWL, {
    ...options,
    overrides: given ? scratchFile("given.csv", given) : undefined,
  });
  const table = pageTable(data.pages);
  const reviews = data.sites.map((site) => new Review(site, table, data.sets));
  const folders = new FolderTree(table.all, table.addresses, "").rows(() => true);
  const markFolder = (prefix: string, inside: boolean) =>
    reviews[0].mark(folders.find((folder) => folder.prefix === prefix)!.pages, inside, prefix);
  return { options, table, reviews, folders, markFolder, overrides: () => overridesCsv(reviews, data.overrides) };
}

test("a flipped folder is one line, and an exception another", async () => {
  const { table, reviews, markFolder, overrides } = await open();
  markFolder("u.example/news/", true);
  reviews[0].flip([table.urls.indexOf(`${U}/news/2`)]);
  expect(overrides()).toBe(`url,label\n${U}/news/*,in\n${U}/news/2,out\n`);
});

test("a folder that lends a stylesheet to the site goes out page by page", async () => {
  const { markFolder, overrides } = await open({ seeds: [`${U}/`] });
  markFolder("u.example/shared/", false);
  markFolder("u.example/news/", false);
  expect(overrides()).toBe(`url,label\n${U}/news/*,out\n${U}/shared/about,out\n`);
});

test("a takedown that the run was given outlives the flip of its folder", async () => {
  const { markFolder, overrides } = await open({ given: `${U}/news/private.pdf,out` });
  markFolder("u.example/news/", true);
  expect(overrides()).toBe(`url,label\n${U}/news/private.pdf,out\n${U}/news/*,in\n`);
});

test("what was undone leaves no line", async () => {
  const { reviews, markFolder, overrides } = await open();
  markFolder("u.example/news/", true);
  reviews[0].undo();
  expect(overrides()).toBe("url,label\n");
});

test("downloaded labels score the corrected boundary", async () => {
  const { options, reviews, markFolder } = await open();
  markFolder("u.example/news/", true);
  const { sites, warnings } = await detect([CRAWL], {
    ...options,
    labels: scratchFile("l.csv", labelsCsv(reviews[0])),
  });
  expect(sites[0].scores).toMatchObject({ precision: 1, recall: 5 / 8 });
  expect(warnings).toEqual([]);
});

test("whatever was given and whatever is flipped, the downloaded overrides give what the screen shows", async () => {
  const url = fc.constantFrom("/news/*", "/news/1", "/chem/old/**", "/chem/old/1", "/ma*", "/maths/", "/news/2*");
  const rule = fc.tuple(url, fc.constantFrom("in", "out"), fc.constantFrom("", `${U}/chem/`));
  const rules = fc.uniqueArray(rule, { selector: ([url, , seed]) => url + seed, maxLength: 5 });
  const seeds = fc.constantFrom([`${U}/chem/`], [`${U}/start`], [`${U}/start`, `${U}/news/1`]);
  const act = fc.tuple(fc.constantFrom("folder", "folder", "page", "undo"), fc.nat(), fc.nat(), fc.boolean());

  const property = fc.asyncProperty(rules, seeds, fc.array(act), async (rules, seeds, acts) => {
    const given = ["url,label,seed", ...rules.map((cells) => U + cells.join())].join("\n");
    const { options, table, reviews, folders, overrides } = await open({ seeds, given });
    for (const [kind, site, target, inside] of acts) {
      const review = reviews[site % reviews.length];
      const { pages, prefix } = folders[target % folders.length];
      if (kind === "folder") review.mark(pages, inside, prefix);
      else if (kind === "page") review.flip([target % table.all.length]);
      else review.undo();
    }
    const { sites } = await detect([CRAWL], { ...options, overrides: scratchFile("overrides.csv", overrides()) });
    for (const { site, shown } of reviews) {
      const found = sites.find(({ seed }) => seed === site.seed)!.pages.map(({ url }) => url);
      expect(found.sort()).toEqual(table.urls.filter((_, page) => shown.value[page]).sort());
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
