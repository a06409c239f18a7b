import type { Scores } from "../../evaluate/scores.js";
import type { Column } from "./table.js";

export const SCORE_COLUMNS: readonly (Column & { name: keyof Scores })[] = [
  { name: "accuracy", heading: "Accuracy", kind: "percent" },
  { name: "entropy", heading: "Entropy", kind: "decimal" },
  { name: "entropyScore", heading: "1 − entropy", kind: "percent" },
  { name: "precision", heading: "Precision", kind: "percent" },
  { name: "recall", heading: "Recall", kind: "percent" },
  { name: "f1", heading: "F1", kind: "percent" },
];
