import { once } from "node:events";
import { posix } from "node:path";
import { PassThrough } from "node:stream";
import { ZipFile } from "yazl";
import type { Sink, Write } from "../../archive/atomic-file.js";
import { writeMeasured } from "../../archive/fixity.js";

/** A file of a package, as datapackage.json lists it. */
export interface Resource {
  name: string;
  path: string;
  hash: string;
  bytes: number;
}

/** Streams one file into the ZIP. Await each call before the next. */
export type AddFile = (path: string, write: Write) => Promise<Resource>;

const BUFFER_BYTES = 1 << 20;

/** Writes a ZIP, as ZIP64 where it must be. Nothing is compressed, so that a viewer can read any range of any file. */
export async function writeZip(sink: Sink, fill: (add: AddFile) => Promise<void>): Promise<void> {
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
