import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { writeInBatches, type Sink, type Write } from "./atomic-file.js";
import { readError } from "./file-errors.js";

/** What shows later that a file is still as it was. */
export interface Fixity {
  bytes: number;
  /** In lower-case hex. */
  sha256: string;
}

/** Counts and hashes the bytes of a file on their way into the sink. */
export async function writeMeasured(sink: Sink, write: Write): Promise<Fixity> {
  const hash = createHash("sha256");
  let bytes = 0;
  const measuring: Sink = {
    write(piece) {
      hash.update(piece);
      bytes += Buffer.byteLength(piece);
      return sink.write(piece);
    },
  };
  await writeInBatches(measuring, write);
  return { bytes, sha256: hash.digest("hex") };
}

/** The digest of a file on disk, in lower-case hex. */
export async function hashFile(path: string, algorithm: string, signal: AbortSignal): Promise<string> {
  const hash = createHash(algorithm);
  try {
    for await (const piece of createReadStream(path, { highWaterMark: 1 << 20 })) {
      signal.throwIfAborted();
      hash.update(piece as Buffer);
    }
  } catch (error) {
    throw readError(path, error);
  }
  return hash.digest("hex");
}
