// What the comparison's charts say. The measure that is shown need not be the one that chose the parameters.
import type { Cell, ComparisonData, Measure } from "../../chart-data.js";
import { methodName } from "./series.js";

export const MEASURES: Record<Measure, { title: string; noun: string; meaning: string }> = {
  accuracy: {
    title: "Accuracy",
    noun: "accuracy",
    meaning: "Accuracy is the share of pages on the right side of the boundary.",
  },
  f1: { title: "F1", noun: "F1", meaning: "F1 is the harmonic mean of precision and recall." },
  precision: {
    title: "Precision",
    noun: "precision",
    meaning: "Precision is the share of the kept pages that are in the site, and 0 if none is kept.",
  },
  recall: { title: "Recall", noun: "recall", meaning: "Recall is the share of the site's pages that are kept." },
  entropyScore: {
    title: "Entropy score",
    noun: "entropy score",
    meaning:
      "The entropy score is 1 − H, where H is the labels' entropy in bits on each side of the boundary; higher is better.",
  },
};

/** What the reader has chosen to see, of which run. */
export interface ScoreView extends Pick<ComparisonData, "tuneBy" | "runs"> {
  measure: Measure;
}

/** A percentage without its sign, for where the title or the heading has it. */
export function inPercent(fraction: number): string {
  return (100 * fraction).toFixed(1);
}

/** As the command prints them: unrounded, so that a cell can be repeated. */
export function parameterTexts({ parameters }: Cell): string[] {
  return Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
}

export function cellName(cell: Cell): string {
  return [cell.features, methodName(cell.method), ...parameterTexts(cell)].filter(Boolean).join(", ");
}

export function heatMapCaption({ measure, tuneBy, runs }: ScoreView, cells: readonly Cell[], isMean: boolean): string {
  const tuning = MEASURES[tuneBy].noun;
  const choice = `the best ${tuning}${measure === tuneBy ? "" : `, which need not give the best ${MEASURES[measure].noun}`}`;
  return [
    MEASURES[measure].meaning,
    isMean
      ? `Each cell is a mean over the data sets, each at its own parameters with ${choice}.`
      : `Each cell has the parameters with ${choice}.`,
    `Groups are in order of their mean ${tuning}.`,
    ...(cells.some(({ spread }) => spread)
      ? [`With ±: the mean and standard deviation of ${runs} random starts.`]
      : []),
  ].join(" ");
}

export function barsCaption({ measure, tuneBy }: ScoreView, hasLeaveOneOut: boolean, isMean: boolean): string {
  const whose = isMean ? "each data set's own labels" : "these labels";
  return [
    MEASURES[measure].meaning,
    `The best cell is chosen by ${MEASURES[tuneBy].noun} on ${whose}.`,
    hasLeaveOneOut
      ? "Leave-one-out chooses on the other data sets, which is what a new crawl can expect."
      : "Leave-one-out needs a second data set.",
  ].join(" ");
}

export function againstKCaption({ measure, runs }: ScoreView): string {
  const starts = runs > 1 ? `the mean of ${runs} random starts` : "from one random start";
  return `${MEASURES[measure].meaning} A panel for each feature group; each point is ${starts}.`;
}

export function summaryCaption({ measure, tuneBy }: ScoreView): string {
  return `${MEASURES[measure].meaning} Both cells are chosen by ${MEASURES[tuneBy].noun}: the best on the data set's own labels, and leave-one-out on the others'.`;
}
