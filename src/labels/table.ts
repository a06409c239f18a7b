// The files that people write for a run. This one finds the rows and columns of any list, however it was typed or
// saved.
//
// read.ts and text.ts give it the lines, and cells.ts says what a cell means. entries.ts makes "this URL is in, or out"
// of each row, for labels.ts, overrides.ts (matched to URLs in rules.ts) and removals.ts. override-rows.ts and
// shortest.ts write such lists. settings.ts and metadata.ts read JSON, and dates.ts reads `--from` and `--until`.
//
// A report loads overrides too, so only read.ts and the files that import it may use Node.
import Papa from "papaparse";
import { columnNamed, labelIn, tidy, typeIn, urlIn, type ListColumn } from "./cells.js";
import { listError } from "./text.js";

/** One row of a list. A cell that is empty, or whose column is absent, is "". */
export type ListRow = { line: number } & Record<ListColumn, string>;

export interface ParsedList {
  rows: ListRow[];
  /** False for a plain list of URLs. */
  hasColumns: boolean;
  /** Whether a column holds labels. */
  labelled: boolean;
}

interface ParsedLine {
  line: number;
  cells: string[];
}

/** The header is looked for in this many lines. Past them, a list is taken to have none. */
const MAX_TITLE_LINES = 50;

const SEPARATORS = [",", ";", "\t", "|"];

/** `#` can also head a column of row numbers. Backticks fence a list that was pasted from a message. */
const COMMENT = /^\s*("?#(?![,;\t])|```)/;

/** A URL and its label with only spaces between them. */
const SPACED = /^ *(\S*[^\s,;|]) +(in|out) *$/i;

/** One word with a slash, such as /chem/about/, but no date such as 12/05/2024. */
const ADDRESS_LIKE = /^(?![\d/]+$)(?=\S{4})[^\s/]*\/\S*$/;

/** Reads a table with or without a header, or one URL a line. `unread` finds the URLs that were taken for remarks. */
export function parseList(
  path: string,
  text: string[],
): ParsedList & { unread: () => { line: number; cell: string }[] } {
  const lines = text.map((line) => (COMMENT.test(line) ? "" : line.replace(SPACED, "$1\t$2")));
  const header = headerAmong(lines.slice(0, MAX_TITLE_LINES).map(cellsOf));
  const list = header < 0 ? withoutHeader(path, lines) : underHeader(path, lines, header);
  // Under a header, a URL in another column is a note.
  return {
    ...list,
    unread: () => (header >= 0 && list.hasColumns ? [] : unreadCells(lines, header + 1, list.rows)),
  };
}

/** What looks like a URL or a path, and was taken for a title or a remark. */
function unreadCells(lines: string[], first: number, rows: ListRow[]): { line: number; cell: string }[] {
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

/** The header's line, or -1. A title such as "URLs" looks like a header too, so the line with most headings wins. */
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

/** A title may mention a URL too, but has no label beside it. */
function isEntry(cells: string[]): boolean {
  return cells.some(urlIn) && cells.some((cell) => labelIn(cell) !== undefined);
}

function underHeader(path: string, lines: string[], header: number): ParsedList {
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

function withoutHeader(path: string, lines: string[]): ParsedList {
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

/** Finds the columns of saved overrides that have lost their header. Else their `out` rows would become takedowns. */
function savedColumns(body: ParsedLine[]): Record<"seed" | "pagesOnly" | "type", number> {
  const typed = body.find(({ cells }) => cells.length <= 5 && isEntry(cells) && typeIn(cells[cells.length - 1]));
  const type = (typed?.cells.length ?? 0) - 1;
  if (type >= 2) return { seed: type > 2 ? 2 : -1, pagesOnly: type > 3 ? 3 : -1, type };
  const isSaved = ({ cells }: ParsedLine): boolean =>
    cells.length === 4 && isEntry(cells.slice(0, 2)) && urlIn(cells[2]) !== undefined && /^yes$/i.test(cells[3]);
  return body.some(isSaved) ? { seed: 2, pagesOnly: 3, type: -1 } : { seed: -1, pagesOnly: -1, type: -1 };
}

function plainList(lines: string[], first: number): ParsedList {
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
function split(path: string, lines: string[], first: number, delimiter: string): ParsedLine[] {
  const rows: ParsedLine[] = [];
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
function labelColumn(body: ParsedLine[], taken = -1): number {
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
  { url, label }: Record<ListColumn, number>,
  separator: string,
): string[] {
  const surplus = cells.length - width;
  if (surplus <= 0 || label < 0) return cells;
  const joined = cells.toSpliced(url, surplus + 1, tidy(cells.slice(url, url + surplus + 1).join(separator)));
  return label > url && labelIn(joined[label] ?? "") !== undefined ? joined : cells;
}

function rowOf(
  line: number,
  cells: string[],
  { url, label, seed, pagesOnly, type }: Record<ListColumn, number>,
): ListRow {
  const cell = (column: number): string => cells[column] ?? "";
  return { line, url: cell(url), label: cell(label), seed: cell(seed), pagesOnly: cell(pagesOnly), type: cell(type) };
}
