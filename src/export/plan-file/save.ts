import { resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { gzipSync } from "node:zlib";
import type { Sink } from "../../archive/atomic-file.js";
import type { Extent } from "../../archive/containers/stored.js";
import { NONE } from "../../crawl/crawl.js";
import { fieldsOf } from "../../labels/metadata.js";
import { dryRunSize, sourcesOf } from "../archives.js";
import { archiveExtensionOf } from "../destination.js";
import type { CopyFacts, IndexFacts } from "../facts.js";
import { positionOf, type CarvedArchive } from "../site-archives.js";
import type { WaczListing } from "../wacz/page-list.js";
import { SIGNATURE, type CopyColumns, type IndexColumns, type PlanHead, type PlanPart } from "./format.js";

const ROWS_IN_A_PART = 4096;

/** Writes all that it takes to write an archive, a part at a time. `inputs` are the files that it must not replace. */
export async function savePlan(
  sink: Sink,
  archive: CarvedArchive,
  inputs: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const add = (line: typeof SIGNATURE | PlanHead | PlanPart): Promise<void> => {
    signal.throwIfAborted();
    return sink.write(gzipSync(`${JSON.stringify(line)}\n`, { level: 1 }));
  };
  const listing = archiveExtensionOf(archive.path) === ".wacz" ? archive.listing?.() : undefined;
  const { rows, rowOf } = rowsOf(archive, listing !== undefined);
  const sources = sourcesOf(archive);
  const positions = new Map(sources.map((source, at) => [source, at]));
  await add(SIGNATURE);
  await add(headOf(archive, sources, inputs, listing));

  for (let start = 0; start < rows.length; start += ROWS_IN_A_PART) {
    const some = Array.from(rows.subarray(start, start + ROWS_IN_A_PART));
    const copy = copyColumns(archive.crawl.records, some, positions);
    await add({ part: "records", copy, ...(listing && { index: indexColumns(archive.crawl.records, some, rowOf) }) });
  }
  const renumbered = <Item extends { captures: number[] }>(items: readonly Item[], start: number): Item[] =>
    items.slice(start, start + ROWS_IN_A_PART).map((item) => ({ ...item, captures: item.captures.map(rowOf) }));
  for (let start = 0; listing && start < listing.pages.length; start += ROWS_IN_A_PART) {
    await add({ part: "pages", pages: renumbered(listing.pages, start) });
  }
  for (let start = 0; listing && start < listing.carried.length; start += ROWS_IN_A_PART) {
    await add({ part: "carried", carried: renumbered(listing.carried, start) });
  }
  for (const [name, write] of archive.bag?.files ?? []) {
    const decoder = new StringDecoder();
    await write({ write: (piece) => add({ part: "bag-file", name, text: decoder.write(piece) }) }, signal);
  }
  await add({ part: "end" });
}

/** The records that a plan has a row for. An index also asks about the originals that the archive does not hold. */
function rowsOf(
  { crawl, records }: CarvedArchive,
  hasIndex: boolean,
): { rows: Uint32Array; rowOf: (record: number) => number } {
  const others = new Map<number, number>();
  for (const record of hasIndex ? records : []) {
    const original = crawl.records.original(record);
    if (original === NONE || others.has(original) || positionOf(original, records) !== NONE) continue;
    others.set(original, records.length + others.size);
  }
  const rows = new Uint32Array(records.length + others.size);
  rows.set(records);
  rows.set([...others.keys()], records.length);
  return { rows, rowOf: (record) => (record === NONE ? NONE : (others.get(record) ?? positionOf(record, records))) };
}

function headOf(
  archive: CarvedArchive,
  sources: readonly number[],
  inputs: readonly string[],
  listing: WaczListing | undefined,
): PlanHead {
  const { crawl, bag } = archive;
  const { records, bytes } = dryRunSize(archive);
  const paths = new Set(sources.map((source) => crawl.sources[source].path));
  return {
    path: resolve(archive.path),
    seeds: [...archive.seeds],
    records,
    bytes,
    info: archive.info.map(([name, value]) => [name, value]),
    files: crawl.files.filter(({ path }) => paths.has(path)).map((file) => ({ ...file, path: resolve(file.path) })),
    sources: sources.map((source) => absolute(crawl.sources[source])),
    inputs: inputs.map((path) => resolve(path)),
    ...(bag && { bag: { path: resolve(bag.path), metadata: Object.fromEntries(fieldsOf(bag.metadata)) } }),
    ...(listing && { wacz: { description: listing.description, requires: listing.requires } }),
  };
}

/** Symbolic links stay, since a source's name goes into the archive. */
function absolute<Some extends Extent>(extent: Some): Some {
  return { ...extent, path: resolve(extent.path), within: extent.within && absolute(extent.within) };
}

function copyColumns(facts: CopyFacts, rows: readonly number[], sources: ReadonlyMap<number, number>): CopyColumns {
  const places = rows.map((record) => facts.place(record));
  const checksums = rows.map((record) => facts.checksums(record));
  return {
    // An original that is not held is never read, and its source may not be listed.
    source: rows.map((record) => sources.get(facts.source(record)) ?? 0),
    offset: places.map(({ offset }) => offset),
    skip: places.map(({ skip }) => skip),
    length: places.map(({ length }) => length),
    memberLength: places.map(({ memberLength }) => memberLength),
    storedBytes: rows.map((record) => facts.storedBytes(record)),
    id: rows.map((record) => facts.id(record)),
    headChecksum: checksums.map(({ head }) => head),
    blockChecksum: checksums.map(({ block }) => block),
    isSourceInfo: rows.map((record) => Number(facts.isSourceInfo(record))),
  };
}

function indexColumns(facts: IndexFacts, rows: readonly number[], rowOf: (record: number) => number): IndexColumns {
  return {
    type: rows.map((record) => facts.type(record)),
    url: rows.map((record) => facts.url(record)),
    address: rows.map((record) => facts.address(record)),
    counts: rows.map((record) => Number(facts.counts(record))),
    status: rows.map((record) => facts.status(record)),
    mime: rows.map((record) => facts.mime(record)),
    isSubmission: rows.map((record) => Number(facts.isSubmission(record))),
    original: rows.map((record) => rowOf(facts.original(record))),
    captureId: rows.map((record) => facts.captureId(record)),
    lacksOriginal: rows.map((record) => Number(facts.lacksOriginal(record))),
    isOrphan: rows.map((record) => Number(facts.isOrphan(record))),
  };
}
