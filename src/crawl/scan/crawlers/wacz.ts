import { json } from "node:stream/consumers";
import { listZip, localName, readZipEntry, type ZipEntry } from "../../../archive/containers/zip.js";
import type { ListedPage, Packaging, RecordedSeed } from "../../crawl.js";
import { LONGEST_PAGE_LIST_LINE } from "../../limits.js";
import { parseObject } from "./notes.js";

const LINE_FEED = 0x0a;

/** A WACZ that was zipped anew has everything one folder down. */
const PAGE_LIST = /^(?:[^/]+\/)?pages\/[^./][^/]*\.jsonl$/;
const MAIN_PAGE_LIST = /^(?:[^/]+\/)?pages\/pages\.jsonl$/;
const MANIFEST = /^(?:[^/]+\/)?datapackage\.json$/;

/** What a WACZ, and any inside it, says of its pages, its seeds and the crawls that it needs. */
export async function readPackage(path: string): Promise<{ seeds: RecordedSeed[]; packaging: Packaging }> {
  const entries = (await listZip(path)) ?? [];
  const named = (name: RegExp): ZipEntry[] => entries.filter((entry) => name.test(localName(entry)));
  const seeds: RecordedSeed[] = [];
  const packaging: Packaging = { pages: [], requires: [] };
  for (const list of new Set([...named(MAIN_PAGE_LIST), ...named(PAGE_LIST)])) {
    for await (const line of linesOf(readZipEntry(list))) {
      const fields = parseObject(line.toString()) ?? {};
      const { url } = fields;
      if (typeof url !== "string") continue;
      packaging.pages.push(listedPage(url, fields));
      if (fields.seed === true) seeds.push({ url, evidence: "marked as a seed in pages.jsonl" });
    }
  }
  for (const manifest of named(MANIFEST)) packaging.requires.push(...(await requirementsOf(manifest)));
  return { seeds, packaging };
}

function listedPage(url: string, { id, title, ts }: Record<string, unknown>): ListedPage {
  const isOwnEntry = url.includes("#") || !/^https?:/i.test(url);
  return {
    url,
    ...(typeof id === "string" && { id }),
    ...(isOwnEntry && typeof title === "string" && { title }),
    ...(isOwnEntry && typeof ts === "string" && { ts }),
  };
}

/** A manifest that cannot be read is for `verify` to report. The records are read without it. */
async function requirementsOf(manifest: ZipEntry): Promise<Packaging["requires"]> {
  if (manifest.size > LONGEST_PAGE_LIST_LINE) return [];
  const fields = (await json(readZipEntry(manifest)).catch(() => null)) as { relation?: { requires?: unknown } } | null;
  const requires = fields?.relation?.requires;
  if (!Array.isArray(requires)) return [];
  return requires.filter((each): each is Record<string, unknown> => typeof each === "object" && each !== null);
}

/** node:readline would hold a line of any length. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let length = 0;
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
      [pieces, length, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    if ((length += chunk.length) > LONGEST_PAGE_LIST_LINE) return;
    pieces.push(Buffer.from(chunk));
  }
  yield Buffer.concat(pieces);
}
