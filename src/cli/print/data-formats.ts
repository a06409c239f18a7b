// The two formats for programs. Both come in chunks, since a large result is longer than a string may be.
import Papa from "papaparse";
import { cellOf, type Cell, type Table } from "./table.js";
import { printable } from "./terminal.js";

const ROWS_IN_A_CHUNK = 1000;
const JSON_CHUNK_LENGTH = 1 << 16;
/** Lists and objects are taken apart down to this depth, which is that of a site's pages. */
const JSON_DEPTH = 4;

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

/** What `JSON.stringify` gives for plain data with two spaces. */
export function* jsonChunks(value: object): Generator<string> {
  let chunk = "";
  for (const piece of piecesOf(value, "")) {
    chunk += piece;
    if (chunk.length < JSON_CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}\n`;
}

function* piecesOf(value: unknown, indent: string): Generator<string> {
  const isList = Array.isArray(value);
  const fields = (typeof value === "object" && indent.length < 2 * JSON_DEPTH ? (value ?? {}) : {}) as Record<
    string,
    unknown
  >;
  const keys = Object.keys(fields).filter((key) => isList || fields[key] !== undefined);
  if (keys.length === 0) {
    yield JSON.stringify(value ?? null, null, 2).replaceAll("\n", `\n${indent}`);
    return;
  }
  for (const [at, key] of keys.entries()) {
    yield `${at > 0 ? "," : isList ? "[" : "{"}\n${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}`;
    yield* piecesOf(fields[key], `${indent}  `);
  }
  yield `\n${indent}${isList ? "]" : "}"}`;
}
