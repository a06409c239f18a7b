// Lists from disk.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { SitecarveError } from "../run/errors.js";
import { addressOf } from "../url/address.js";
import { requireUrl } from "./entries.js";
import { overrideFileOf, type OverrideFile } from "./overrides.js";
import { parseList } from "./table.js";
import { linesOf, MAX_LIST_BYTES, tooLarge } from "./text.js";

/** A scope rule in a Heritrix seed list. */
const SURT_RULE = /^[+-]\S/;

export async function readOverrides(path: string): Promise<OverrideFile> {
  return overrideFileOf(path, await readList(path));
}

/** The seeds in a list, in its order, each once. */
export async function readSeeds(path: string): Promise<string[]> {
  const seeds = new Map<string, string>();
  for (const row of (await readList(path)).rows) {
    const cell = row.seed || row.url;
    if (cell === "" || SURT_RULE.test(cell)) continue;
    const url = requireUrl(path, row.line, cell);
    if (!seeds.has(addressOf(url))) seeds.set(addressOf(url), url);
  }
  if (seeds.size === 0) throw new SitecarveError("empty-list", `${path} has no seeds. Put one URL on each line.`);
  return [...seeds.values()];
}

export async function readList(path: string): Promise<ReturnType<typeof parseList>> {
  return parseList(path, await readLines(path));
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
