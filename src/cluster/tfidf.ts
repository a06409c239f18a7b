import { columnFrequencies, type SparseMatrix } from "../run/matrix.js";
import { squaredLengths } from "./distances.js";

/** Each count times 1 + ln((1 + rows) / (1 + rows that have the column)), then each row scaled to length 1. */
export function tfidf(counts: SparseMatrix): SparseMatrix {
  const { starts, ids, columns } = counts;
  const rows = starts.length - 1;
  const rarity = Float64Array.from(columnFrequencies(counts), (having) => 1 + Math.log((1 + rows) / (1 + having)));
  const weighted = { starts, ids, columns, values: counts.values.map((count, at) => count * rarity[ids[at]]) };
  squaredLengths(weighted).forEach((square, row) => {
    for (let at = starts[row]; at < starts[row + 1]; at++) weighted.values[at] /= Math.sqrt(square);
  });
  return weighted;
}
