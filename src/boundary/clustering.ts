// The 2010 paper's method: cluster all the pages once, and take each seed's cluster as its site.
import { ALGORITHMS } from "../cluster/algorithms.js";
import { membersOf, NOISE, type Engine, type Partition } from "../cluster/clustering.js";
import { Centre } from "../cluster/distances.js";
import { sparseSpace } from "../cluster/sparse-engine.js";
import { UsageError } from "../run/errors.js";
import { range, rowAt, type SparseMatrix } from "../run/matrix.js";
import { pauseFor } from "../run/pause.js";
import { counted } from "../run/wording.js";
import type { Boundary, Detector, Method } from "./boundary.js";
import {
  DEFAULTS,
  type AlgorithmName,
  type CustomAlgorithm,
  type EngineName,
  type MethodOptions,
} from "./method-options.js";
import { pageVectors, warnOfEmptyGroups, type FeatureChoice } from "./page-vectors.js";

/** One of the paper's four algorithms. */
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
      return clusterDetector(vectors, partition, { features, ...settings, ...parameters, engine });
    },
  };
}

/** A library user's own algorithm. */
export function customMethod(algorithm: CustomAlgorithm, choice: FeatureChoice): Method {
  const { features, groups, settings } = choice;
  return {
    groups,
    async prepare(crawl, _, run) {
      warnOfEmptyGroups(crawl, [features], run.warn);
      const vectors = pageVectors(crawl, choice);
      const partition = await customPartition(algorithm, vectors, crawl.pages.inCrawlOrder);
      return clusterDetector(vectors, partition, { features, ...settings });
    },
  };
}

/** Runs a user's algorithm on the vectors in crawl order, and checks its answer. */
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

/** The reference engine's packages are loaded only if it is asked for. */
export async function loadEngine(name: EngineName): Promise<Engine> {
  return name === "sparse" ? sparseSpace : (await import("../cluster/reference-engine.js")).referenceSpace;
}

/** The pages in the seed's cluster, ascending. A seed that is noise stands alone. */
export function targetCluster(partition: Partition, seed: number): Uint32Array {
  if (partition[seed] === NOISE) return Uint32Array.of(seed);
  return range(partition.length).filter((page) => partition[page] === partition[seed]);
}

/** Gives each seed its cluster. In or out, a page scores more the nearer it is to that cluster's centre. */
export function clusterDetector(
  vectors: SparseMatrix,
  partition: Partition,
  parameters: Boundary["parameters"],
): Detector {
  const clusters = membersOf(partition, range(partition.length));
  const closeness = closenessIn(vectors);
  const reasonOutside = (page: number): string => {
    const members = clusters.get(partition[page]);
    return members ? `in another cluster, of ${counted(members.length, "page")}` : "noise: in no cluster";
  };
  return (seed) => {
    const members = clusters.get(partition[seed]) ?? [seed];
    const isNoise = partition[seed] === NOISE;
    return {
      inside: Uint32Array.from(members),
      parameters,
      confidence: null,
      evidence: [],
      alternatives: [],
      explain(page) {
        if (page === seed) return { score: 1, reason: isNoise ? "the seed, which is in no cluster" : "the seed" };
        return !isNoise && partition[page] === partition[seed]
          ? { score: 0.5 + 0.5 * closeness(members, page), reason: "in the seed's cluster" }
          : { score: 0.49 * closeness(members, page), reason: reasonOutside(page) };
      },
    };
  };
}

/** 1 at a cluster's centre, a half as far out as its pages are on average, and towards 0 beyond. */
function closenessIn(vectors: SparseMatrix): (members: readonly number[], page: number) => number {
  const centre = new Centre(vectors);
  const distanceTo = (page: number): number => Math.sqrt(centre.squaredDistanceTo(page));
  let centredOn: readonly number[] | undefined;
  let radius = 0;
  return (members, page) => {
    if (members !== centredOn) {
      centre.moveTo((centredOn = members));
      radius = members.reduce((sum, member) => sum + distanceTo(member), 0) / members.length;
    }
    const distance = distanceTo(page);
    return distance === 0 ? 1 : radius / (radius + distance);
  };
}
