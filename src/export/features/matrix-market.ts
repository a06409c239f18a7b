import type { Vectors } from "./vectors.js";

/** The coordinate form, whose rows and columns count from 1. */
export function* matrixMarket(vectors: Vectors): Generator<string> {
  yield "%%MatrixMarket matrix coordinate real general\n";
  yield `${vectors.pageCount} ${vectors.vocabulary.length} ${vectors.entries}\n`;
  let row = 0;
  for (const { columns, values } of vectors.pages()) {
    row++;
    yield columns.map((column, at) => `${row} ${column + 1} ${values[at]}\n`).join("");
  }
}
