import { text } from "node:stream/consumers";
import { listZip, localName, readZipEntry, type ZipEntry } from "../../../archive/containers/zip.js";
import type { ListedPage, Packaging, RecordedSeed } from "../../crawl.js";
import { parseObject } from "./notes.js";

/** A line of a WACZ's page list can hold a page's whole text. Past this, the list gives no more seeds. */
const LONGEST_PAGE_LIST_LINE = 64 * 2 ** 20;

const LINE_FEED = 0x0a;

/** A WACZ that was zipped anew has everything one folder down. */
const PAGE_LIST = /^(?:[^/]+\/)?pages\/[^./][^/]*\.jsonl$/;
const MAIN_PAGE_LIST = /^(?:[^/]+\/)?pages\/pages\.jsonl$/;
const MANIFEST = /^(?:[^/]+\/)?datapackage\.json$/;

/** What a WACZ, and any inside it, says of its pages, its seeds and the crawls that it needs. */
export async function readPackage(path: string): Promise<{ seeds: RecordedSeed[]; packaging: Packaging }> {
  const { pageLists, manifests } = await filesOfPackage(path);
  const seeds: RecordedSeed[] = [];
  const packaging: Packaging = { pages: [], requires: [] };
  for (const list of pageLists) {
    for await (const [, fields] of readPageList(list)) {
      const { url } = fields;
      if (typeof url !== "string") continue;
      packaging.pages.push(listedPage(url, fields));
      if (fields.seed === true) seeds.push({ url, evidence: "marked as a seed in pages.jsonl" });
    }
  }
  for (const manifest of manifests) packaging.requires.push(...(await requirementsOf(manifest)));
  return { seeds, packaging };
}

/** The files beside the WARCs of a WACZ, and of any inside it. */
export async function filesOfPackage(path: string): Promise<Record<"pageLists" | "manifests" | "all", ZipEntry[]>> {
  const all = (await listZip(path)) ?? [];
  const named = (name: RegExp): ZipEntry[] => all.filter((entry) => name.test(localName(entry)));
  return { pageLists: [...new Set([...named(MAIN_PAGE_LIST), ...named(PAGE_LIST)])], manifests: named(MANIFEST), all };
}

/** Each line of a page list, as it is written and as an object. The first is often a header, with no `url`. */
export async function* readPageList(list: ZipEntry): AsyncGenerator<[line: string, fields: Record<string, unknown>]> {
  for await (const bytes of linesOf(readZipEntry(list))) {
    const line = bytes.toString();
    if (line.trim() !== "") yield [line, parseObject(line) ?? {}];
  }
}

/** The fields of a datapackage.json. One that cannot be read has none here, and is for `verify` to report. */
export async function readManifest(manifest: ZipEntry): Promise<Record<string, unknown>> {
  if (manifest.size > LONGEST_PAGE_LIST_LINE) return {};
  return parseObject(await text(readZipEntry(manifest)).catch(() => "")) ?? {};
}

function listedPage(url: string, { id, title, ts }: Record<string, unknown>): ListedPage {
  const hasNoPage = url.includes("#") || !/^https?:/i.test(url);
  return {
    url,
    ...(typeof id === "string" && { id }),
    ...(hasNoPage && typeof title === "string" && { title }),
    ...(hasNoPage && typeof ts === "string" && { ts }),
  };
}

async function requirementsOf(manifest: ZipEntry): Promise<Packaging["requires"]> {
  const { relation } = (await readManifest(manifest)) as { relation?: { requires?: unknown } | null };
  const requires = relation?.requires;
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
