import { describe, expect, test } from "@jest/globals";
import { detect, UsageError } from "../../src/index.js";
import { scratchFile } from "../support/scratch.js";
import { page, redirect, response, warcFile, warcinfo } from "../support/warc.js";

const CHEM = "http://uni.example/chem/";
const MATHS = "http://uni.example/maths/";

const records = [
  page(CHEM, "Chemistry", ["staff.html", "labs/a.html", MATHS]),
  page(`${CHEM}staff.html`, "Staff"),
  page(`${CHEM}labs/a.html`, "Lab A"),
  page(MATHS, "Mathematics", ["algebra.html"]),
  page(`${MATHS}algebra.html`, "Algebra"),
  redirect("http://old.example/", CHEM),
  redirect("http://gone.example/", "http://nowhere.example/"),
  response(`${CHEM}lost.html`, "", { status: "404 Not Found" }),
];
const crawl = [warcFile(records)];
const prefix = { method: "prefix" } as const;

const urlsOf = (site) => site.pages.map(({ url }) => url).sort();
const codesOf = (result) => result.warnings.map(({ code }) => code);

describe("seeds", () => {
  test.each(["uni.example/chem", "https://UNI.example/chem/index.html", ` ${CHEM} `])("%j is found", async (seed) => {
    const { sites, warnings } = await detect(crawl, { ...prefix, seeds: [seed] });
    expect(sites[0].seedPage).toBe(CHEM);
    expect(warnings).toEqual([]);
  });

  test("with none given or recorded, the first page is announced as a guess", async () => {
    const result = await detect(crawl, prefix);
    expect(result.sites[0].seed).toBe(CHEM);
    expect(codesOf(result)).toEqual(["seed-guessed"]);
  });

  test("a recorded seed is preferred to a guess", async () => {
    const result = await detect([warcFile([warcinfo(`seed: ${MATHS}\r\n`), ...records])], prefix);
    expect(result.sites.map(({ seed }) => seed)).toEqual([MATHS]);
    expect(result.warnings).toEqual([]);
  });

  test("one that redirects is followed, and the user is told", async () => {
    const result = await detect(crawl, { ...prefix, seeds: ["http://old.example/"] });
    expect(result.sites[0]).toMatchObject({ seed: "http://old.example/", seedPage: CHEM });
    expect(codesOf(result)).toEqual(["seed-moved"]);
  });

  test.each([
    ["http://uni.example/chme/", "seed-not-found", `nearest pages are ${CHEM},`],
    [`${CHEM}lost.html`, "seed-not-a-page", "status 404"],
    ["http://gone.example/", "seed-not-a-page", "redirects to http://nowhere.example/"],
  ])("%s is refused with its cause", async (seed, code, cause) => {
    const message = expect.stringContaining(cause);
    await expect(detect(crawl, { ...prefix, seeds: [seed] })).rejects.toMatchObject({ code, message });
  });

  test("a mistyped one gets its suggestion among many pages too", async () => {
    const many = Array.from({ length: 1100 }, (_, n) => page(`http://a.example/${n}`, "Filler"));
    const job = detect([warcFile([...many, ...records], "many.warc")], { ...prefix, seeds: ["uni.example/chme/"] });
    await expect(job).rejects.toThrow(`nearest pages are ${CHEM},`);
  });

  test("one that redirects in a loop is refused as such", async () => {
    const [a, b] = ["http://loop.example/a", "http://loop.example/b"];
    const looping = [warcFile([redirect(a, b), redirect(b, a), ...records])];
    await expect(detect(looping, { ...prefix, seeds: [a] })).rejects.toThrow(/form a loop/);
  });

  test("two that land on one page each get a site, but spellings of one address do not", async () => {
    const seeds = [CHEM, "http://old.example/", `${CHEM}index.html`];
    const result = await detect(crawl, { ...prefix, seeds });
    expect(result.sites.map(({ seed }) => seed)).toEqual([CHEM, "http://old.example/"]);
    expect(codesOf(result)).toEqual(["seed-moved", "same-seed-page"]);
    const { sites } = await detect(crawl, { ...prefix, seeds, only: ["old.example"] });
    expect(sites).toMatchObject([{ seed: "http://old.example/" }]);
  });

  test("a dead one does not stop the others", async () => {
    const seedsFile = scratchFile("seeds.txt", `${CHEM}\nhttp://dead.example/\n`);
    const result = await detect(crawl, { ...prefix, seeds: [MATHS], seedsFile });
    expect(result.sites.map(({ seed }) => seed)).toEqual([MATHS, CHEM]);
    expect(result.failedSeeds).toMatchObject([{ seed: "http://dead.example/", code: "seed-not-found" }]);
  });

  test("`only` selects sites and failures, in any spelling, and must name a seed", async () => {
    const seeds = [CHEM, MATHS, "http://dead.example/"];
    const result = await detect(crawl, { ...prefix, seeds, only: ["uni.example/maths"] });
    expect(result).toMatchObject({ sites: [{ seed: MATHS }], failedSeeds: [] });
    await expect(detect(crawl, { ...prefix, seeds, only: [`${CHEM}staff.html`] })).rejects.toThrow(UsageError);
  });
});

test("each captured spelling of a page is listed", async () => {
  const spellings = [CHEM, `${CHEM}index.html`, "https://uni.example/chem/"];
  const result = await detect([warcFile(spellings.map((url) => page(url, "Chemistry")))], prefix);
  expect(result.pageCount).toBe(3);
  expect(urlsOf(result.sites[0])).toEqual(spellings);
});

test("`first` counts every spelling, as the page count does", async () => {
  const [twice, once] = [`${CHEM}staff/`, `${CHEM}labs/`];
  const others = [twice, `${twice}index.html`, once].map((url) => page(url, ""));
  const inputs = [warcFile([page(CHEM, "Chemistry", [twice, once]), ...others])];
  const taken = async (first: number) => urlsOf((await detect(inputs, { ...prefix, first })).sites[0]);
  expect(await taken(3)).toEqual([CHEM, twice, `${twice}index.html`]);
  expect(await taken(2)).toEqual([CHEM, once]);
});

test("overrides change the boundary, the longest first, and an idle one is reported", async () => {
  const rules = [`${MATHS}*,in`, `${MATHS}algebra.html,out`, `${CHEM}labs/*,out`, "http://idle.example/*,out"];
  const overrides = scratchFile("overrides.csv", ["url,label", ...rules].join("\n"));
  const result = await detect(crawl, { ...prefix, seeds: [CHEM], overrides });
  expect(urlsOf(result.sites[0])).toEqual([CHEM, `${CHEM}staff.html`, MATHS]);
  expect(result.sites[0].versusPrefix).toEqual({ added: 1, removed: 1 });
  expect(codesOf(result)).toEqual(["unused-override"]);
});

test("the evidence says what overrides changed, for a method that gives any", async () => {
  const overrides = scratchFile("overrides.csv", `${CHEM}staff.html,out\n${CHEM},in`);
  const evidenceOf = async (method) => (await detect(crawl, { method, seeds: [CHEM], overrides })).sites[0].evidence;
  expect((await evidenceOf("auto")).at(-1)).toBe("Overrides then left out 1 page and brought in 0 pages.");
  expect(await evidenceOf("prefix")).toEqual([]);
});

test("an override that takes the seed's own page is obeyed, with a warning", async () => {
  const overrides = scratchFile("overrides.csv", "http://uni.example/*,out");
  const result = await detect(crawl, { ...prefix, seeds: [CHEM], overrides });
  expect([result.sites[0].pages, codesOf(result)]).toEqual([[], ["seed-left-out"]]);
});

test("scores leave out what has no label, and count it", async () => {
  const rows = [
    `${CHEM},in`,
    `${CHEM}staff.html,out`,
    `${MATHS},in`,
    `${MATHS}algebra.html,out`,
    "http://x.example/,in",
  ];
  const labels = scratchFile("labels.csv", ["url,label", ...rows].join("\n"));
  const [site] = (await detect(crawl, { ...prefix, seeds: [CHEM], labels })).sites;
  expect(site.scores).toEqual({ accuracy: 0.5, entropy: 1, entropyScore: 0, precision: 0.5, recall: 0.5, f1: 0.5 });
  expect(site.baselines?.keepAll.recall).toBe(1);
  expect(site.unscored).toEqual({ pagesWithoutLabel: 1, labelsWithoutPage: 1 });
});

test("an alternative that is offered can be taken, and no other", async () => {
  const fixture = ["fixtures/chemistry/crawl.warc.gz"];
  const { alternatives } = (await detect(fixture)).sites[0];
  const [site] = (await detect(fixture, { alternative: alternatives[0].id })).sites;
  expect(site.pages).toHaveLength(alternatives[0].pageCount);
  expect(site.pages.filter(({ score }) => score < 0.5)).toEqual([]);
  await expect(detect(fixture, { alternative: alternatives.length + 1 })).rejects.toThrow(UsageError);
});

test("a crawl with no pages is an error", async () => {
  await expect(detect([warcFile([warcinfo()])])).rejects.toMatchObject({ code: "no-pages" });
});

test("a job reports its progress and stops when aborted", async () => {
  const controller = new AbortController();
  const job = detect(crawl, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(job).rejects.toMatchObject({ name: "AbortError" });
});

test("a path that is not in an array is a usage error", async () => {
  await expect(detect(crawl[0] as never)).rejects.toThrow(UsageError);
});
