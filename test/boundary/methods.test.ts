import { describe, expect, test } from "@jest/globals";
import { ALGORITHM_NAMES, type MethodOptions } from "../../src/boundary/method-options.js";
import { chooseMethod } from "../../src/boundary/methods.js";
import { loadCrawl } from "../../src/crawl/load.js";
import { detect } from "../../src/index.js";
import { UsageError } from "../../src/run/errors.js";
import type { Warning } from "../../src/run/run.js";
import { DEPARTMENT, departmentCrawl, SEED, SHOP, UNIVERSITY } from "../support/department.js";
import { page, warcFile } from "../support/warc.js";

const CRAWL = departmentCrawl();

async function siteOf(options: MethodOptions, seedUrl = SEED, path = CRAWL) {
  const method = await chooseMethod(options);
  const warnings: Warning[] = [];
  const run = { signal: new AbortController().signal, progress() {}, warn: warnings.push.bind(warnings) };
  const crawl = await loadCrawl([path], method, run);
  const pageOf = (url: string) => crawl.addresses.page(crawl.addresses.find(url));
  const boundaryOf = await method.prepare(crawl, [pageOf(seedUrl)], run);
  const { inside, parameters, explain } = await boundaryOf(pageOf(seedUrl));
  const urls = new Set(Array.from(inside, (page) => crawl.pages.url(page)));
  return { urls, parameters, warnings, explain: (url: string) => explain(pageOf(url)) };
}

describe("the baselines", () => {
  test("host keeps the seed's host, and none that merely begins like it", async () => {
    expect((await siteOf({ method: "host" })).urls).toEqual(new Set([...DEPARTMENT.slice(0, 3), ...UNIVERSITY]));
  });

  test.each([SEED, `${SEED}people`])("prefix keeps the directory of %s, and all below it", async (seed) => {
    const { urls, explain } = await siteOf({ method: "prefix" }, seed);
    expect(urls).toEqual(new Set(DEPARTMENT.slice(0, 3)));
    expect(explain(DEPARTMENT[2])).toEqual({ score: 1, reason: "in the seed's directory" });
    expect(explain(UNIVERSITY[1])).toEqual({ score: 0, reason: "outside the seed's directory" });
  });

  test("a slash in the query makes no directory, and the scheme does not matter", async () => {
    const site = ["http://a.example/wiki/view?page=a/b", "https://a.example/wiki/edit"];
    const path = warcFile([...site, "http://a.example/wiki2/"].map((url) => page(url, "")));
    expect((await siteOf({ method: "prefix" }, site[0], path)).urls).toEqual(new Set(site));
  });
});

describe.each(ALGORITHM_NAMES)("%s", (method) => {
  test.each(["sparse", "reference"] as const)("finds the seed's template with the %s engine", async (engine) => {
    const parameters = { kmeans: { k: 3 }, bisecting: { k: 3 }, knn: { threshold: 10 }, dbscan: { eps: 10 } }[method];
    const site = await siteOf({ method, engine, ...parameters });
    expect(site.urls).toEqual(new Set(DEPARTMENT));
    expect(site.parameters).toMatchObject({ features: "composite", weighting: "counts", engine, ...parameters });
    for (const url of DEPARTMENT) expect(site.explain(url).score).toBeGreaterThanOrEqual(0.5);
    for (const url of [...UNIVERSITY, ...SHOP]) expect(site.explain(url).score).toBeLessThan(0.5);
  });

  test("takes a crawl of one page", async () => {
    expect((await siteOf({ method }, SEED, warcFile([page(SEED, "")]))).urls).toEqual(new Set([SEED]));
  });
});

test("a page outside scores more the nearer it is, and is told where it went", async () => {
  const { explain } = await siteOf({ method: "kmeans", k: 3 });
  expect(explain(UNIVERSITY[0]).score).toBeGreaterThan(explain(SHOP[0]).score);
  expect(explain(SHOP[0]).reason).toBe("in another cluster, of 3 pages");
});

test("a seed that DBSCAN calls noise stands alone", async () => {
  const { urls, explain } = await siteOf({ method: "dbscan", eps: 0 });
  expect(urls).toEqual(new Set([SEED]));
  expect(explain(SHOP[0])).toEqual({ score: 0, reason: "noise: in no cluster" });
});

describe("features", () => {
  const alike = { method: "knn", threshold: 0 } as const;

  test("are the groups named and no others", async () => {
    expect((await siteOf({ ...alike, features: "title" })).urls.size).toBe(10);
    expect((await siteOf({ ...alike, features: "title+scripts" })).urls).toEqual(new Set(DEPARTMENT));
  });

  test("weighted by tfidf are never more than √2 apart in one group", async () => {
    const { urls } = await siteOf({ method: "knn", features: "scripts", weighting: "tfidf", threshold: 1.42 });
    expect(urls.size).toBe(10);
  });

  test("may come from a selector", async () => {
    const { urls } = await siteOf({ ...alike, features: "nav", selectors: { nav: "nav a" } });
    expect(urls).toEqual(new Set(DEPARTMENT));
  });

  test.each(["knn", "bf"] as const)(
    "are stated in full by %s, which warns of a group that is empty",
    async (method) => {
      const options = { features: "composite+foot", stem: true, language: "de" };
      const { parameters, warnings } = await siteOf({ method, ...options, selectors: { foot: "footer a" } });
      expect(parameters).toMatchObject({ ...options, selector: "foot=footer a" });
      expect(warnings).toMatchObject([{ code: "empty-group", message: expect.stringContaining('"foot"') }]);
    },
  );

  test.each(["word", [7], undefined, Promise.resolve(["word"])].map((answer) => [answer]))(
    "may not come from a function that returns %p",
    async (answer) => {
      const customGroups = { mine: () => answer as string[] };
      await expect(siteOf({ ...alike, features: "mine", customGroups })).rejects.toThrow('The group "mine" must');
    },
  );

  test("may come from a function", async () => {
    const customGroups = { till: ({ html }: { html: string }) => html.match(/till/g) ?? [] };
    const { urls } = await siteOf({ ...alike, features: "till", customGroups });
    expect(urls).toEqual(new Set([...DEPARTMENT, ...UNIVERSITY]));
  });
});

describe("an algorithm of the user's own", () => {
  test("gets the vectors in crawl order", async () => {
    const { urls } = await siteOf({ method: (vectors) => vectors.map((_, turn) => (turn < 2 ? 7 : -1)) });
    expect(urls).toEqual(new Set([SEED, UNIVERSITY[0]]));
  });

  test.each([[[0]], [Array(10).fill(0.5)], [undefined]])("may not return %j", async (answer) => {
    await expect(siteOf({ method: () => answer as number[] })).rejects.toThrow("must return 10 whole numbers");
  });
});

test("a walk can be aborted on its way", async () => {
  const walk = detect([CRAWL], { method: "rw", steps: 1e12, signal: AbortSignal.timeout(200) });
  await expect(walk).rejects.toMatchObject({ name: "TimeoutError" });
});

test.each<[object, string]>([
  [{ method: "constructor" }, "--method takes one of auto, kmeans"],
  [{ k: 4 }, "--k does not apply to the method auto. Leave it out, or choose --method kmeans, bisecting."],
  [{ method: "knn", minPoints: 2 }, "--min-points does not apply"],
  [{ method: "host", features: "url" }, "--features does not apply"],
  [{ method: "kmeans", k: 0 }, "--k takes a whole number from 1 to 1000, not 0."],
  [{ method: "kmeans", k: 2.5 }, "--k takes a whole number"],
  [{ method: "kmeans", k: "3" }, 'not "3".'],
  [{ method: "kmeans", k: [2, 3] }, "not [2,3]."],
  [{ method: "kmeans", k: null }, "not null."],
  [{ method: "kmeans", features: ["url"] }, "--features takes one string"],
  [{ method: "dbscan", eps: -1 }, "--eps takes a number of 0 or more"],
  [{ method: "knn", threshold: NaN }, "--threshold takes a number"],
  [{ method: "knn", engine: "fast" }, "--engine takes one of sparse, reference"],
  [{ method: "knn", weighting: "bm25" }, "--weighting takes one of counts, tfidf"],
  [{ method: "knn", features: "url+colour" }, 'no group "colour"'],
  [{ method: "knn", selectors: { url: "a" } }, 'already a feature group "url"'],
  [{ method: "knn", selectors: { "a+b": "a" } }, "cannot name a feature group"],
  [{ method: "knn", selectors: { nav: "nav" } }, "defined but not used"],
])("%j is a usage error", async (options, message) => {
  await expect(chooseMethod(options)).rejects.toThrow(UsageError);
  await expect(chooseMethod(options)).rejects.toThrow(message);
});
