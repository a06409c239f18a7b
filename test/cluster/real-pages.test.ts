import { beforeAll, expect, test } from "@jest/globals";
import { chooseFeatures, pageVectors } from "../../src/boundary/page-vectors.js";
import { ALGORITHMS } from "../../src/cluster/algorithms.js";
import { referenceSpace } from "../../src/cluster/reference-engine.js";
import { sparseSpace } from "../../src/cluster/sparse-engine.js";
import type { Crawl } from "../../src/crawl/crawl.js";
import { loadCrawl } from "../../src/crawl/load.js";
import { PARAMETERS, pause } from "../support/points.js";
import { describeShared, SHARED } from "../support/shared.js";

describeShared("on real pages", () => {
  let crawl: Crawl;
  beforeAll(async () => {
    const run = { signal: new AbortController().signal, progress() {}, warn() {} };
    crawl = await loadCrawl([`${SHARED}corpus/pyohio-2023`], { extraction: chooseFeatures({}), jobs: 1 }, run);
  });

  test.each(["counts", "tfidf"] as const)("the engines give the same partitions, with %s", async (weighting) => {
    const vectors = pageVectors(crawl, chooseFeatures({ weighting }));
    const [sparse, reference] = [sparseSpace, referenceSpace].map((engine) =>
      engine(vectors, crawl.pages.inCrawlOrder, { pause }),
    );
    for (const algorithm of Object.values(ALGORITHMS)) {
      const clustering = await algorithm(sparse, PARAMETERS);
      expect(new Set(clustering.partition).size).toBeGreaterThan(1);
      expect(clustering).toEqual(await algorithm(reference, PARAMETERS));
    }
  });
});
