import { isDeepStrictEqual } from "node:util";
import { loadEngine, targetCluster } from "../../boundary/clustering.js";
import { DEFAULTS, type AlgorithmName, type EngineName } from "../../boundary/method-options.js";
import { ALGORITHMS } from "../../cluster/algorithms.js";
import type { Space } from "../../cluster/clustering.js";
import { coreDistances } from "../../cluster/dbscan.js";
import { nearestEarlierDistances } from "../../cluster/knn.js";
import { radiusFor } from "../../cluster/radius.js";
import type { SparseMatrix } from "../../run/matrix.js";
import type { Pause } from "../../run/pause.js";
import { combineScores, mean, scoresAgainst, standardDeviation, type Scores, type Truth } from "../scores.js";
import { GRID_DEFAULTS, type ComparisonRow } from "./comparison.js";

/** The algorithms to try, and the values of their parameters. */
export interface Grid {
  algorithms: readonly AlgorithmName[];
  k: readonly number[];
  minPoints: readonly number[];
  eps: readonly number[] | undefined;
  threshold: readonly number[] | undefined;
  engine: EngineName;
  runs: number;
  randomSeed: number;
}

/** One feature group of one data set. Plain data, so a worker can receive it. */
export interface GridTask {
  vectors: SparseMatrix;
  order: Uint32Array;
  seed: number;
  truth: Truth;
  grid: Grid;
}

/** The scores of one algorithm with one setting of its parameters. */
export type GridCell = Omit<ComparisonRow, "dataset" | "features" | "labelTuned">;

type CellSetting = Pick<GridCell, "parameters" | "quantile">;

/** Every task of one grid gives its cells in the same order, so that they can be matched across data sets. */
export async function runGrid(task: GridTask, pause: Pause): Promise<GridCell[]> {
  const { vectors, order, grid } = task;
  const space = (await loadEngine(grid.engine))(vectors, order, { pause, reused: true });
  const cells: GridCell[] = [];
  for (const method of grid.algorithms) {
    let last: GridCell | undefined;
    for (const setting of settingsOf(method, space, grid)) {
      // Counts have few distinct distances, so one quantile often gives the radius of the one before it.
      last =
        last && isDeepStrictEqual(last.parameters, setting.parameters)
          ? { ...last, ...setting }
          : await runCell(method, setting, space, task);
      cells.push(last);
    }
  }
  return cells;
}

async function runCell(
  method: AlgorithmName,
  setting: CellSetting,
  space: Space,
  { seed, truth, grid }: GridTask,
): Promise<GridCell> {
  const startsAtRandom = "k" in setting.parameters;
  const runs: Scores[] = [];
  while (runs.length < (startsAtRandom ? grid.runs : 1)) {
    const parameters = { ...DEFAULTS, ...setting.parameters, randomSeed: grid.randomSeed + runs.length };
    const { partition } = await ALGORITHMS[method](space, parameters);
    runs.push(scoresAgainst(truth, targetCluster(partition, seed)));
  }
  const spread = runs.length > 1 ? combineScores(runs, standardDeviation) : null;
  return { method, ...setting, scores: combineScores(runs, mean), spread };
}

function settingsOf(algorithm: AlgorithmName, space: Space, grid: Grid): CellSetting[] {
  switch (algorithm) {
    case "kmeans":
    case "bisecting":
      return grid.k.map((k) => ({ parameters: { k }, quantile: null }));
    case "knn":
      return radii(grid.threshold, () => nearestEarlierDistances(space)).map(([threshold, quantile]) => ({
        parameters: { threshold },
        quantile,
      }));
    case "dbscan":
      return grid.minPoints.flatMap((minPoints) =>
        radii(grid.eps, () => coreDistances(space, minPoints)).map(([eps, quantile]) => ({
          parameters: { eps, minPoints },
          quantile,
        })),
      );
  }
}

/** Each `eps` or `threshold` to try: those given, else one for each quantile of the distances to neighbours. */
function radii(given: readonly number[] | undefined, measureDistances: () => number[]): [number, number | null][] {
  if (given) return given.map((radius) => [radius, null]);
  // Where most pages have exact copies, as in `scripts`, their distances of 0 would make every quantile the same.
  const distances = measureDistances().filter((distance) => distance > 0);
  return GRID_DEFAULTS.quantiles.map((quantile) => [radiusFor(distances, quantile), quantile]);
}
