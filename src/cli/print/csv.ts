import Papa from "papaparse";
import { cellOf, type Cell, type Table } from "./table.js";
import { printable } from "./terminal.js";

const ROWS_IN_A_CHUNK = 1000;

/** The table as CSV, a piece at a time. Text that a spreadsheet would take for a formula gets a leading apostrophe. */
export function* csvChunks({ columns, rows }: Table): Generator<string> {
  const unparse = (cells: Cell[][]): string => `${Papa.unparse(cells, { newline: "\n", escapeFormulae: true })}\n`;
  let chunk: Cell[][] = [columns.map(({ name }) => name)];
  for (const row of rows) {
    if (chunk.length === ROWS_IN_A_CHUNK) {
      yield unparse(chunk);
      chunk = [];
    }
    chunk.push(
      columns.map((column) => cellOf(row, column)).map((cell) => (typeof cell === "string" ? printable(cell) : cell)),
    );
  }
  yield unparse(chunk);
}
