import Papa from "papaparse";
import { columnNamed, labelIn, tidy, typeIn, urlIn, type Column } from "./cells.js";
import { MAX_TITLE_LINES } from "./limits.js";
import { listError } from "./text.js";

/** One row of a list. A cell that is empty, or whose column is absent, is "". */
export type Row = { line: number } & Record<Column, string>;

export interface Table {
  rows: Row[];
  /** False for a plain list of URLs. */
  hasColumns: boolean;
  /** Whether a column holds labels. */
  labelled: boolean;
}

interface Cells {
  line: number;
  cells: string[];
}

const SEPARATORS = [",", ";", "\t", "|"];

/** `#` can also head a column of row numbers. Backticks fence a list that was pasted from a message. */
const COMMENT = /^\s*("?#(?![,;\t])|```)/;

/** A URL and its label with only spaces between them. */
const SPACED = /^ *(\S*[^\s,;|]) +(in|out) *$/i;

/** One word with a slash, which a date is not. */
const ADDRESS_LIKE = /^(?![\d/]+$)(?=\S{4})[^\s/]*\/\S*$/;

/** Reads any list that people write: a table with or without a header, or one URL a line. See `unreadCells` for `unread`. */
export function tableOf(path: string, text: string[]): Table & { unread: () => { line: number; cell: string }[] } {
  const lines = text.map((line) => (COMMENT.test(line) ? "" : line.replace(SPACED, "$1\t$2")));
  const header = headerAmong(lines.slice(0, MAX_TITLE_LINES).map(cellsOf));
  const table = header < 0 ? withoutHeader(path, lines) : underHeader(path, lines, header);
  // Under a header, a URL in another column is a note.
  return {
    ...table,
    unread: () => (header >= 0 && table.hasColumns ? [] : unreadCells(lines, header + 1, table.rows)),
  };
}

/** What looks like a URL or a path, and was taken for a title or a remark. */
function unreadCells(lines: string[], first: number, rows: Row[]): { line: number; cell: string }[] {
  const read = new Map(rows.map(({ line, url, seed }) => [line, `${url} ${seed}`]));
  return lines.flatMap((text, index) =>
    (index < first ? [] : cellsOf(text))
      .filter((cell) => ADDRESS_LIKE.test(cell) && !read.get(index + 1)?.includes(cell))
      .map((cell) => ({ line: index + 1, cell })),
  );
}

function cellsOf(line: string): string[] {
  if (!/[,;\t|"]/.test(line)) return [tidy(line)];
  return Papa.parse<string[]>(line, { delimitersToGuess: SEPARATORS }).data.flat().map(tidy);
}

/** The line above the entries with most headings, since a title can be a column's name too; else -1. */
function headerAmong(top: string[][]): number {
  const firstEntry = top.findIndex(isEntry);
  const named = top
    .slice(0, firstEntry < 0 ? undefined : firstEntry)
    .map((cells) => (isHeader(cells) ? cells.filter(Boolean).length : 0));
  return named.some(Boolean) ? named.indexOf(Math.max(...named)) : -1;
}

function isHeader(cells: string[]): boolean {
  return cells.map(columnNamed).some((name) => name === "url" || name === "seed") && !cells.some(urlIn);
}

/** Unlike a title, which may mention a URL too. */
function isEntry(cells: string[]): boolean {
  return cells.some(urlIn) && cells.some((cell) => labelIn(cell) !== undefined);
}

function underHeader(path: string, lines: string[], header: number): Table {
  const names = cellsOf(lines[header]).map(columnNamed);
  if (names.length === 1) return plainList(lines, header + 1);
  const separator = separatorOf(lines.slice(header, header + 1));
  const body = split(path, lines, header + 1, separator).filter(({ cells }) => !isHeader(cells));
  const [url, label, seed, pagesOnly, type] = (["url", "label", "seed", "pagesOnly", "type"] as const).map((name) => {
    if (names.indexOf(name) === names.lastIndexOf(name)) return names.indexOf(name);
    throw listError(path, header + 1, `two columns could hold the ${name}. Rename one of them.`);
  });
  const columns = {
    url: url < 0 ? seed : url,
    label: label < 0 ? labelColumn(body, pagesOnly) : label,
    seed,
    pagesOnly,
    type,
  };
  const rows = body.map(({ line, cells }) => rowOf(line, rejoinUrl(cells, names.length, columns, separator), columns));
  return { rows, hasColumns: true, labelled: columns.label >= 0 };
}

function withoutHeader(path: string, lines: string[]): Table {
  const first = lines.findIndex((line) => cellsOf(line).some(urlIn));
  if (first < 0) return plainList(lines, 0);
  const separator = separatorOf(lines.slice(first, first + MAX_TITLE_LINES));
  const body = split(path, lines, first, separator);
  const sample = body.find(({ cells }) => isEntry(cells)) ?? body[0];
  const columns = {
    url: Math.max(0, sample.cells.findIndex(urlIn)),
    label: labelColumn(body),
    ...savedColumns(body),
  };
  // A comma or a semicolon can be part of a URL, so only labels show that it separates columns.
  if (columns.label < 0 && separator !== "\t" && columns.url === 0) return plainList(lines, first);
  const width = body.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  const rows = body.map(({ line, cells }) => rowOf(line, rejoinUrl(cells, width, columns, separator), columns));
  return { rows, hasColumns: true, labelled: columns.label >= 0 };
}

/** Saved overrides that have lost their header must not turn into takedowns for every seed. */
function savedColumns(body: Cells[]): Record<"seed" | "pagesOnly" | "type", number> {
  const typed = body.find(({ cells }) => cells.length <= 5 && isEntry(cells) && typeIn(cells[cells.length - 1]));
  const type = (typed?.cells.length ?? 0) - 1;
  if (type >= 2) return { seed: type > 2 ? 2 : -1, pagesOnly: type > 3 ? 3 : -1, type };
  const isSaved = ({ cells }: Cells): boolean =>
    cells.length === 4 && isEntry(cells.slice(0, 2)) && urlIn(cells[2]) !== undefined && /^yes$/i.test(cells[3]);
  return body.some(isSaved) ? { seed: 2, pagesOnly: 3, type: -1 } : { seed: -1, pagesOnly: -1, type: -1 };
}

function plainList(lines: string[], first: number): Table {
  const rows = lines.slice(first).map((text, index) => {
    // Spreadsheets pad a row with empty cells.
    const cells = cellsOf(text).filter(Boolean);
    // A space shows that what follows a separator is a remark, and no part of the URL.
    const url = cells.length > 1 && !/\s/.test(tidy(text)) ? tidy(text) : (cells.at(0) ?? "");
    return { line: first + index + 1, url, label: "", seed: "", pagesOnly: "", type: "" };
  });
  return { rows: rows.filter(({ url }) => url !== "" && !columnNamed(url)), hasColumns: false, labelled: false };
}

function separatorOf(lines: string[]): string {
  return Papa.parse(lines.join("\n"), { delimitersToGuess: SEPARATORS, skipEmptyLines: "greedy" }).meta.delimiter;
}

/** The rows that are not empty, from line `first` on. */
function split(path: string, lines: string[], first: number, delimiter: string): Cells[] {
  const rows: Cells[] = [];
  let line = first + 1;
  Papa.parse<string[]>(lines.slice(first).join("\n"), {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      const breaks = data.join("").split("\n").length - 1;
      // A stray quote would swallow the rows after it.
      if (errors.length > 0 && breaks > 0) throw listError(path, line, "a quote is never closed. Close or remove it.");
      const cells = data.map(tidy);
      if (cells.some(Boolean)) rows.push({ line, cells });
      line += 1 + breaks;
    },
  });
  return rows;
}

/** The column that says in or out somewhere, else the one with other labels in most rows, else -1. */
function labelColumn(body: Cells[], taken = -1): number {
  const counts = new Map<number, number>();
  for (const { cells } of body) {
    cells.forEach((cell, column) => {
      const weight = /^(in|out)$/i.test(cell) ? body.length : Number(labelIn(cell) !== undefined);
      counts.set(column, (counts.get(column) ?? 0) + weight);
    });
  }
  counts.delete(taken);
  const [column, count] = [...counts].sort((a, b) => b[1] - a[1]).at(0) ?? [-1, 0];
  return count > body.length / 2 ? column : -1;
}

/** People type a URL that holds the separator without quotes, which pushes its label to the right. */
function rejoinUrl(
  cells: string[],
  width: number,
  { url, label }: Record<Column, number>,
  separator: string,
): string[] {
  const surplus = cells.length - width;
  if (surplus <= 0 || label < 0) return cells;
  const joined = cells.toSpliced(url, surplus + 1, tidy(cells.slice(url, url + surplus + 1).join(separator)));
  return label > url && labelIn(joined[label] ?? "") !== undefined ? joined : cells;
}

function rowOf(line: number, cells: string[], { url, label, seed, pagesOnly, type }: Record<Column, number>): Row {
  const cell = (column: number): string => cells[column] ?? "";
  return { line, url: cell(url), label: cell(label), seed: cell(seed), pagesOnly: cell(pagesOnly), type: cell(type) };
}
