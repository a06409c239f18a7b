// A WACZ that is being checked, and the reading of its ZIP entries as text, within limits.
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { readZipEntry, type ZipEntry } from "../../archive/containers/zip.js";
import { LF } from "../../archive/header-lines.js";
import type { Findings } from "../findings.js";
import type { IndexableRecords } from "./indexable-records.js";

/** A longer datapackage.json, or a longer line in an index or a page list, is reported as unreadable. */
const MAX_JSON_BYTES = 64 << 20;

/** A gzipped index that expands by more than this factor, and past `MAX_JSON_BYTES`, is reported as unreadable. */
const MAX_INDEX_EXPANSION = 200;

export interface Wacz {
  /** As findings name it. */
  name: string;
  /** By their paths in the WACZ, such as `indexes/index.cdxj`. */
  entries: ReadonlyMap<string, ZipEntry>;
  indexable: IndexableRecords;
  findings: Findings;
  signal: AbortSignal;
}

/** An entry's bytes cannot be made into text. The message says why. */
export class UnreadableEntry extends Error {}

/** The lines of an entry that are not blank, with their numbers. One named .gz is gunzipped. */
export async function* linesOf(entry: ZipEntry, signal: AbortSignal): AsyncGenerator<[line: Buffer, number: number]> {
  let pending: Buffer[] = [];
  let [pendingLength, number] = [0, 0];
  for await (const bytes of bytesOf(entry)) {
    signal.throwIfAborted();
    let start = 0;
    for (let end; (end = bytes.indexOf(LF, start)) >= 0; start = end + 1) {
      const line = Buffer.concat([...pending, bytes.subarray(start, end)]);
      [pending, pendingLength] = [[], 0];
      number++;
      if (line.length > 1) yield [line, number];
    }
    pending.push(bytes.subarray(start));
    pendingLength += bytes.length - start;
    if (pendingLength > MAX_JSON_BYTES) throw new UnreadableEntry(`line ${number + 1} is too long`);
  }
  if (pendingLength > 1) yield [Buffer.concat(pending), number + 1];
}

export async function textOf(entry: ZipEntry): Promise<string> {
  if (entry.size > MAX_JSON_BYTES) throw new UnreadableEntry("it is too long");
  const pieces: Buffer[] = [];
  for await (const bytes of readZipEntry(entry)) pieces.push(bytes);
  return Buffer.concat(pieces).toString();
}

/** Undefined for text that is no JSON, which no schema then accepts. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function* bytesOf(entry: ZipEntry): AsyncGenerator<Buffer> {
  if (!entry.entry.endsWith(".gz")) {
    yield* readZipEntry(entry);
    return;
  }
  let bytesLeft = Math.max(MAX_JSON_BYTES, MAX_INDEX_EXPANSION * (entry.zippedSize ?? entry.size));
  try {
    for await (const bytes of pipeline(readZipEntry(entry), createGunzip(), () => undefined) as AsyncIterable<Buffer>) {
      if ((bytesLeft -= bytes.length) < 0) throw new UnreadableEntry("it expands too far");
      yield bytes;
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith("Z_")
      ? new UnreadableEntry("its gzip data is damaged")
      : error;
  }
}
