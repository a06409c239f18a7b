import { describe, expect, test } from "@jest/globals";
import { seededRandom } from "../../../src/cluster/random.js";
import { drawWords, growWeb, plantSite } from "../../../src/evaluate/simulation/generator.js";
import { measureGraph } from "../../../src/evaluate/simulation/measures.js";
import { listAt, listCount, packLists, rowAt } from "../../../src/run/matrix.js";

describe("the copying model", () => {
  const model = { growthSteps: 2000, links: 5, alpha: 0.01, beta: 0.9, nu: 0.2 };
  const grow = (changes = {}) => growWeb({ ...model, ...changes }, seededRandom(1));

  test("adds a page in every step but the fourth kind", () => {
    expect(listCount(grow()) / 2000).toBeCloseTo(1 - 0.99 * 0.1, 1.5);
    expect(listCount(grow({ alpha: 0, beta: 0 }))).toBe(0);
  });

  test("links a page to other pages, each once", () => {
    const web = grow();
    for (let page = 0; page < listCount(web); page++) {
      const targets = [...listAt(web, page)];
      expect([...new Set(targets)].filter((target) => target !== page && target < listCount(web))).toEqual(targets);
    }
  });

  test("makes a few pages far more popular than random links do", () => {
    const mostLinksIn = (nu: number) => {
      const counts = new Uint32Array(2000);
      for (const target of grow({ nu }).ids) counts[target]++;
      return Math.max(...counts);
    };
    expect(mostLinksIn(0.2)).toBeGreaterThan(2 * mostLinksIn(1));
  });
});

test("a site and its noise are cut from a ring at their depths", () => {
  const ring = packLists(Array.from({ length: 10 }, (_, page) => [(page + 1) % 10]));
  const graph = plantSite(ring, { siteDepth: 2, noiseDepth: 4, siteShare: 1, sitePages: 3 }, seededRandom(1));
  expect(graph.inSite).toEqual([true, true, true, false, false]);
  expect(measureGraph(graph)).toEqual({
    ...{ sitePages: 3, siteIntraLinks: 2, siteInterLinks: 1 },
    ...{ noisePages: 2, noiseIntraLinks: 1, noiseInterLinks: 0 },
  });
});

test.each([
  [true, 0.7],
  [false, 0.3],
])("where in-site is %s, the site's words are %d of a page's 20", (label, share) => {
  const graph = { links: packLists([]), inSite: Array(1000).fill(label) };
  const vectors = drawWords(graph, { words: 20, bias: 0.7 }, seededRandom(1));
  expect(rowAt(vectors, 7).values.reduce((sum, count) => sum + count)).toBe(20);
  const ofSite = vectors.values.reduce((sum, count, at) => sum + (vectors.ids[at] < 10 ? count : 0), 0);
  expect(ofSite / 20_000).toBeCloseTo(share, 1.7);
});
