import { SitecarveError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import { MAX_LINE_LENGTH, MAX_LIST_LINES } from "./limits.js";

export function listError(path: string, line: number, problem: string): SitecarveError {
  return new SitecarveError("bad-list", `${path}, line ${line}: ${problem}`);
}

/** A cell as a message shows it. */
export function quoted(cell: string): string {
  return JSON.stringify(cell.length > 100 ? `${cell.slice(0, 100)}…` : cell);
}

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

export function tooLarge(place: string, limit: string): SitecarveError {
  const message = `${place} is over the limit of ${limit}. Keep only the rows and columns that matter.`;
  return new SitecarveError("list-too-large", message);
}
