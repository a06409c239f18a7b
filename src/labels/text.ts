import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { SitecarveError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import { MAX_LINE_LENGTH, MAX_LIST_BYTES, MAX_LIST_LINES } from "./limits.js";

export function listError(path: string, line: number, problem: string): SitecarveError {
  return new SitecarveError("bad-list", `${path}, line ${line}: ${problem}`);
}

/** A cell as a message shows it. */
export function quoted(cell: string): string {
  return JSON.stringify(cell.length > 100 ? `${cell.slice(0, 100)}…` : cell);
}

export async function readLines(path: string): Promise<string[]> {
  const [bytes, { decodeBuffer }] = await Promise.all([readBytes(path), import("encoding-sniffer")]);
  // A byte-order mark outranks this label; markup in a page's title does not.
  const text = decodeBuffer(bytes, { transportLayerEncodingLabel: "utf-8" });
  if (text.includes("\0")) {
    throw new SitecarveError("bad-list", `${path} is not a text file. Save the list as CSV in UTF-8.`);
  }
  const lines = text.split(/\r{0,3}\n|\r/, MAX_LIST_LINES + 1);
  if (lines.length > MAX_LIST_LINES) throw tooLarge(path, counted(MAX_LIST_LINES, "line"));
  const long = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (long >= 0) throw tooLarge(`${path}, line ${long + 1},`, counted(MAX_LINE_LENGTH, "character"));
  return lines;
}

async function readBytes(path: string): Promise<Buffer> {
  try {
    // A pipe has no size, so the read is bounded as well.
    if ((await stat(path)).size <= MAX_LIST_BYTES) {
      const bytes = await buffer(createReadStream(path, { end: MAX_LIST_BYTES }));
      if (bytes.length <= MAX_LIST_BYTES) return bytes;
    }
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const problem = code === "ENOENT" ? "there is no such file" : code === "EISDIR" ? "it is a folder" : message;
    throw new SitecarveError("unreadable-list", `Cannot read ${path}: ${problem}. Check the path.`, { cause });
  }
  throw tooLarge(path, `${MAX_LIST_BYTES / 2 ** 20} MiB`);
}

function tooLarge(place: string, limit: string): SitecarveError {
  const message = `${place} is over the limit of ${limit}. Keep only the rows and columns that matter.`;
  return new SitecarveError("list-too-large", message);
}
