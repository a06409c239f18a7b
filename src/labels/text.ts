// A list's text: its lines, the limits on its size, and how a message points into it.
import { SitecarveError } from "../run/errors.js";
import { counted } from "../run/wording.js";

/** Room for `detect --format csv` on a million pages. A larger list is refused before it is read. */
export const MAX_LIST_BYTES = 256 * 1024 * 1024;

/** Several times what a spreadsheet opens. A list with more lines is refused. */
const MAX_LIST_LINES = 5_001_000;

/** Many times the longest URL with its title. A longer line is refused. */
export const MAX_LINE_LENGTH = 100_000;

/** `path` names the text in messages. */
export function linesOf(path: string, text: string): string[] {
  if (text.includes("\0")) {
    throw new SitecarveError("bad-list", `${path} is not a text file. Save the list as CSV in UTF-8.`);
  }
  const lines = text.split(/\r{0,3}\n|\r/, MAX_LIST_LINES + 1);
  if (lines.length > MAX_LIST_LINES) throw tooLarge(path, counted(MAX_LIST_LINES, "line"));
  const long = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (long >= 0) throw tooLarge(`${path}, line ${long + 1},`, counted(MAX_LINE_LENGTH, "character"));
  return lines;
}

export function listError(path: string, line: number, problem: string): SitecarveError {
  return new SitecarveError("bad-list", `${path}, line ${line}: ${problem}`);
}

/** A cell as a message shows it. */
export function quoted(cell: string): string {
  return JSON.stringify(cell.length > 100 ? `${cell.slice(0, 100)}…` : cell);
}

export function tooLarge(where: string, limit: string): SitecarveError {
  const message = `${where} is over the limit of ${limit}. Keep only the rows and columns that matter.`;
  return new SitecarveError("list-too-large", message);
}
