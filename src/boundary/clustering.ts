// The 2010 paper's method: cluster all the pages once, and take each seed's cluster as its site.
import { ALGORITHMS } from "../cluster/algorithms.js";
import { NOISE, type Partition } from "../cluster/clustering.js";
import { UsageError } from "../run/errors.js";
import { rowAt, type SparseMatrix } from "../run/matrix.js";
import { pauseFor } from "../run/pause.js";
import type { Method } from "./boundary.js";
import { loadEngine } from "./engine.js";
import { DEFAULTS, type AlgorithmName, type CustomAlgorithm, type MethodOptions } from "./method-options.js";
import { pageVectors, warnOfEmptyGroups, type FeatureChoice } from "./page-vectors.js";
import { targetClusters } from "./target-cluster.js";

export function paperMethod(name: AlgorithmName, choice: FeatureChoice, options: MethodOptions): Method {
  const { features, groups, settings } = choice;
  const { k = DEFAULTS.k, minPoints = DEFAULTS.minPoints, eps, threshold } = options;
  const { engine = DEFAULTS.engine, randomSeed = DEFAULTS.randomSeed } = options;
  return {
    groups,
    async prepare(crawl, _, run) {
      const spaceOf = await loadEngine(engine);
      warnOfEmptyGroups(crawl, [features], run.warn);
      const vectors = pageVectors(crawl, choice);
      const total = crawl.pages.count;
      const pause = pauseFor(run.signal, (done) => run.progress({ phase: "clustering", done, total, unit: "items" }));
      const space = spaceOf(vectors, crawl.pages.inCrawlOrder, { pause });
      const { partition, parameters } = await ALGORITHMS[name](space, { k, minPoints, eps, threshold, randomSeed });
      return targetClusters(vectors, partition, { features, ...settings, ...parameters, engine });
    },
  };
}

export function customMethod(algorithm: CustomAlgorithm, choice: FeatureChoice): Method {
  const { features, groups, settings } = choice;
  return {
    groups,
    async prepare(crawl, _, run) {
      warnOfEmptyGroups(crawl, [features], run.warn);
      const vectors = pageVectors(crawl, choice);
      const partition = await customPartition(algorithm, vectors, crawl.pages.inCrawlOrder);
      return targetClusters(vectors, partition, { features, ...settings });
    },
  };
}

export async function customPartition(
  algorithm: CustomAlgorithm,
  vectors: SparseMatrix,
  order: Uint32Array,
): Promise<Partition> {
  // Its own copy, since it may well scale the values in place.
  const copy = structuredClone(vectors);
  const answer = (await algorithm(Array.from(order, (page) => rowAt(copy, page)))) as ArrayLike<number> | undefined;
  const clusters = Array.from(answer ?? []);
  if (clusters.length !== order.length || !clusters.every((cluster) => cluster === (cluster | 0) && cluster >= NOISE)) {
    throw new UsageError(
      `Your algorithm must return ${order.length} whole numbers: each page's cluster, or -1 for noise.`,
    );
  }
  const partition = new Int32Array(order.length);
  order.forEach((page, turn) => (partition[page] = clusters[turn]));
  return partition;
}
