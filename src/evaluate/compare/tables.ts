import { combineScores, mean, type Scores } from "../scores.js";
import type { ComparisonMean, ComparisonRow, DatasetComparison, TuningMeasure } from "./comparison.js";

/** A data set's scores, before any of them is chosen. */
export type Trial = Omit<DatasetComparison, "tuned" | "best" | "leaveOneOut">;

type Ranking = (a: { scores: Scores }, b: { scores: Scores }) => number;

/** All the choosing that labels are used for happens here. */
export function tabulate(
  trials: readonly Trial[],
  tuneBy: TuningMeasure,
): { datasets: DatasetComparison[]; means: ComparisonMean[] } {
  const bestFirst = rankingBy(tuneBy);
  const datasets = trials.map((trial) => {
    const { cells, labelFree, ...facts } = trial;
    const tuned = table1(cells, bestFirst);
    const others = trials.filter((other) => other !== trial);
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
  return groupBy(cells, ({ features }) => features)
    .map((group) => groupBy(group.sort(bestFirst), ({ method }) => method).map(([best]) => best))
    .map((rows) => ({ rows, scores: meanScores(rows) }))
    .sort(bestFirst)
    .flatMap(({ rows }) => rows);
}

function table2(tuned: readonly ComparisonRow[], bestFirst: Ranking): ComparisonRow[] {
  return groupBy(tuned.toSorted(bestFirst), ({ features }) => features)
    .slice(0, 2)
    .flatMap((rows) => rows.slice(0, 2));
}

/** Where in the grid the mean is best. A derived radius is matched by its quantile, since its value varies. */
function bestPosition(trials: readonly Trial[], bestFirst: Ranking): number {
  return trials[0].cells
    .map((_, position) => ({ position, scores: meanScores(trials.map(({ cells }) => cells[position])) }))
    .sort(bestFirst)[0].position;
}

function meansOf(datasets: readonly DatasetComparison[], bestFirst: Ranking): ComparisonMean[] {
  const byMethod = (rows: ComparisonRow[]): ComparisonMean[] =>
    groupBy(rows, ({ features, method }) => JSON.stringify([features, method])).map((alike) => {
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
function groupBy(rows: readonly ComparisonRow[], keyOf: (row: ComparisonRow) => string | null): ComparisonRow[][] {
  const groups = new Map<string | null, ComparisonRow[]>(rows.map((row) => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row))?.push(row);
  return [...groups.values()];
}
