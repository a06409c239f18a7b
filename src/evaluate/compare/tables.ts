import { groupBy } from "../../run/collections.js";
import { combineScores, mean, type Scores } from "../scores.js";
import type { ComparisonMean, ComparisonRow, DatasetComparison, TuningMeasure } from "./comparison.js";

/** A data set's scores, before any of them is chosen. */
export type DatasetScores = Omit<DatasetComparison, "tuned" | "best" | "leaveOneOut">;

type Ranking = (a: { scores: Scores }, b: { scores: Scores }) => number;

/** Makes the paper's tables. Every choice that is made by looking at scores, and so at labels, is made here. */
export function tabulate(
  scored: readonly DatasetScores[],
  tuneBy: TuningMeasure,
): { datasets: DatasetComparison[]; means: ComparisonMean[] } {
  const bestFirst = rankingBy(tuneBy);
  const datasets = scored.map((dataset) => {
    const { cells, labelFree, ...facts } = dataset;
    const tuned = table1(cells, bestFirst);
    const others = scored.filter((other) => other !== dataset);
    const leaveOneOut = others.length > 0 ? cells[bestPosition(others, bestFirst)] : null;
    return { ...facts, tuned, best: table2(tuned, bestFirst), labelFree, leaveOneOut, cells };
  });
  return { datasets, means: meansOf(datasets, bestFirst) };
}

/** The other measure breaks a tie. Sorting is stable, so a tie in both goes to the earlier cell. */
function rankingBy(measure: TuningMeasure): Ranking {
  const other = measure === "f1" ? "accuracy" : "f1";
  return (a, b) => b.scores[measure] - a.scores[measure] || b.scores[other] - a.scores[other];
}

/** As in the paper, groups are ordered by the mean of their algorithms. */
function table1(cells: readonly ComparisonRow[], bestFirst: Ranking): ComparisonRow[] {
  return splitBy(cells, ({ features }) => features)
    .map((group) => splitBy(group.sort(bestFirst), ({ method }) => method).map(([best]) => best))
    .map((rows) => ({ rows, scores: meanScores(rows) }))
    .sort(bestFirst)
    .flatMap(({ rows }) => rows);
}

/** The best two algorithms of the best two groups. */
function table2(tuned: readonly ComparisonRow[], bestFirst: Ranking): ComparisonRow[] {
  return splitBy(tuned.toSorted(bestFirst), ({ features }) => features)
    .slice(0, 2)
    .flatMap((rows) => rows.slice(0, 2));
}

/** Where in the grid the mean is best. A derived radius is matched by its quantile, since its value varies. */
function bestPosition(scored: readonly DatasetScores[], bestFirst: Ranking): number {
  return scored[0].cells
    .map((_, position) => ({ position, scores: meanScores(scored.map(({ cells }) => cells[position])) }))
    .sort(bestFirst)[0].position;
}

function meansOf(datasets: readonly DatasetComparison[], bestFirst: Ranking): ComparisonMean[] {
  const byMethod = (rows: ComparisonRow[]): ComparisonMean[] =>
    splitBy(rows, ({ features, method }) => JSON.stringify([features, method])).map((alike) => {
      const [{ features, method, labelTuned }] = alike;
      return { features, method, labelTuned, scores: meanScores(alike) };
    });
  const asOne = (method: string, rows: ComparisonRow[]): ComparisonMean[] =>
    byMethod(rows.map((row) => ({ ...row, features: null, method })));
  const best = datasets.map((dataset) => dataset.best[0]);
  const heldOut = datasets.flatMap((dataset) => dataset.leaveOneOut ?? []);
  return [
    ...asOne("best", best),
    ...byMethod(datasets.flatMap(({ tuned }) => tuned)).sort(bestFirst),
    ...asOne("leave-one-out", heldOut),
    ...byMethod(datasets.flatMap(({ labelFree }) => labelFree)),
  ];
}

function meanScores(rows: readonly ComparisonRow[]): Scores {
  const scores = rows.map((row) => row.scores);
  return combineScores(scores, mean);
}

/** The groups come in the order of their first rows. */
function splitBy(rows: readonly ComparisonRow[], keyOf: (row: ComparisonRow) => string | null): ComparisonRow[][] {
  return [...groupBy(rows, keyOf).values()];
}
