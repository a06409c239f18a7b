// Lists from disk. The rest of their parsing needs nothing from Node, since a report loads overrides too.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { SitecarveError } from "../run/errors.js";
import { MAX_LIST_BYTES } from "./limits.js";
import { overrideFileOf, type OverrideFile } from "./overrides.js";
import { tableOf } from "./table.js";
import { linesOf, tooLarge } from "./text.js";

export async function readOverrides(path: string): Promise<OverrideFile> {
  return overrideFileOf(path, await readTable(path));
}

export async function readTable(path: string): Promise<ReturnType<typeof tableOf>> {
  return tableOf(path, await readLines(path));
}

export async function readLines(path: string): Promise<string[]> {
  const [bytes, { decodeBuffer }] = await Promise.all([readBytes(path), import("encoding-sniffer")]);
  // A byte-order mark outranks this label; markup in a page's title does not.
  return linesOf(path, decodeBuffer(bytes, { transportLayerEncodingLabel: "utf-8" }));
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
