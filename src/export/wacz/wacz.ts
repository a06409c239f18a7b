// Writes a WACZ: a ZIP of the WARC, its index (cdxj.ts), its lists of pages (page-list.ts) and their hashes.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { posix } from "node:path";
import { PassThrough } from "node:stream";
import { ZipFile } from "yazl";
import type { Sink, Write } from "../../archive/atomic-file.js";
import { writeMeasured } from "../../archive/fixity.js";
import { WarcWriter, type NewRecord } from "../../archive/warc-writer.js";
import { recordList } from "../../archive/warcinfo.js";
import { SOFTWARE } from "../../run/version.js";
import { REVISITS_INFO } from "../provenance.js";
import { writeWarc, type CopyOptions, type WarcContents } from "../warc.js";
import { CaptureIndex } from "./cdxj.js";

type Lines = Iterable<string> | AsyncIterable<string>;

/** What a package says of its records, given their index. */
export type Packager = (index: CaptureIndex) => {
  /** By their names in `pages/`. */
  pageLists: ReadonlyMap<string, Lines>;
  /** For datapackage.json. */
  description: object;
  /** The crawls that hold the originals of its revisits. */
  requires: readonly object[];
};

/** A file of a package, as datapackage.json lists it. */
interface Resource {
  name: string;
  path: string;
  hash: string;
  bytes: number;
}

/** Streams one file into the ZIP. Await each call before the next. */
type AddFile = (path: string, write: Write) => Promise<Resource>;

const WARC_NAME = "data.warc.gz";
const REVISITS_NAME = "revisits.warc.gz";
const CHARACTERS_AT_ONCE = 1 << 16;
const BUFFER_BYTES = 1 << 20;

/** Writes a WACZ 1.1.1 package in one pass, and returns how many records it holds. */
export async function writeWacz(
  sink: Sink,
  contents: WarcContents,
  packager: Packager,
  options: CopyOptions,
): Promise<number> {
  const index = new CaptureIndex(contents.crawl.records, WARC_NAME);
  let records = 0;
  await writeZip(sink, async (add) => {
    const warc = await add(`archive/${WARC_NAME}`, async (file) => {
      records = await writeWarc(file, contents, {
        ...options,
        filename: WARC_NAME,
        gzip: true,
        onCopied(record, copied) {
          const next = (): void | Promise<void> => options.onCopied(record, copied);
          return index.add(record, copied)?.then(next) ?? next();
        },
      });
    });
    const replacements = index.replaceUntraceableRevisits();
    const writeReplacements = async (file: Sink): Promise<void> => {
      records += await writeRevisits(file, replacements, index);
    };
    const { pageLists, description, requires } = packager(index);
    const resources = [
      warc,
      ...(replacements.length > 0 ? [await add(`archive/${REVISITS_NAME}`, writeReplacements)] : []),
      // pywb takes only this ending, or .cdx.gz, for an index.
      await add("indexes/index.cdx", lines(index.lines())),
    ];
    for (const [name, list] of pageLists) resources.push(await add(`pages/${name}`, lines(list)));
    const manifest = {
      profile: "data-package",
      wacz_version: "1.1.1",
      ...description,
      created: new Date().toISOString(),
      software: SOFTWARE,
      resources,
      ...(requires.length > 0 && { relation: { requires } }),
    };
    const { path, hash } = await add("datapackage.json", json(manifest));
    await add("datapackage-digest.json", json({ path, hash }));
  });
  return records;
}

/** Returns how many records that makes. */
async function writeRevisits(sink: Sink, replacements: [number, NewRecord][], index: CaptureIndex): Promise<number> {
  const writer = new WarcWriter(sink, true);
  const ids = replacements.map(() => `urn:uuid:${randomUUID()}`);
  await writer.addWarcinfo(REVISITS_NAME, [...REVISITS_INFO, ...recordList(ids)]);
  for (const [at, [revisit, replacement]] of replacements.entries()) {
    const written = await writer.add({
      ...replacement,
      fields: { ...replacement.fields, "WARC-Record-ID": `<${ids[at]}>` },
    });
    index.pointTo(revisit, { ...written, filename: REVISITS_NAME });
  }
  return writer.records;
}

function lines(all: Lines): Write {
  return async (sink) => {
    let text = "";
    for await (const line of all) {
      text += line;
      if (text.length < CHARACTERS_AT_ONCE) continue;
      await sink.write(text);
      text = "";
    }
    await sink.write(text);
  };
}

function json(value: object): Write {
  return lines([`${JSON.stringify(value, null, 2)}\n`]);
}

/** Writes a ZIP, as ZIP64 where it must be. Nothing is compressed, so that a viewer can read any range of any file. */
async function writeZip(sink: Sink, fill: (add: AddFile) => Promise<void>): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  // When one side fails, the other must not wait for it for ever.
  const failure = new AbortController();
  const drained = (async () => {
    for await (const bytes of output) await sink.write(bytes as Buffer);
  })().catch((error: unknown) => failure.abort(error));
  try {
    await fill((path, write) => addFile(zip, path, write, failure.signal));
    zip.end();
  } catch (error) {
    failure.abort(error);
    output.destroy();
  }
  await drained;
  failure.signal.throwIfAborted();
}

async function addFile(zip: ZipFile, path: string, write: Write, signal: AbortSignal): Promise<Resource> {
  const stream = new PassThrough({ highWaterMark: BUFFER_BYTES });
  zip.addReadStream(stream, path, { compress: false });
  const sink: Sink = {
    async write(piece) {
      if (!stream.write(piece)) await once(stream, "drain", { signal });
    },
  };
  const { bytes, sha256 } = await writeMeasured(sink, write);
  stream.end();
  return { name: posix.basename(path), path, hash: `sha256:${sha256}`, bytes };
}
