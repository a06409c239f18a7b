import { randomBytes } from "node:crypto";
import { existsSync, rmSync, type BigIntStats } from "node:fs";
import { access, constants, mkdir, open, rename, stat, type FileHandle } from "node:fs/promises";
import { dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { SitecarveError } from "../run/errors.js";
import { writeError } from "./file-errors.js";

/** Takes bytes in order. Await each write, and leave the bytes unchanged afterwards. */
export interface Sink {
  write(bytes: Uint8Array | string): Promise<void>;
}

export interface OutputOptions {
  /** Replace a file that exists. */
  force?: boolean | undefined;
  /** Files that are never replaced, under any name. */
  inputs: readonly string[];
}

const BATCH_BYTES = 1 << 20;

/** Writes under a temporary name beside `path`, and renames once all is on disk: the file appears whole or not at all. */
export async function writeAtomically(
  path: string,
  options: OutputOptions,
  write: (sink: Sink) => Promise<void>,
): Promise<void> {
  await checkOutput(path, options);
  const fail = (error: unknown): never => {
    throw writeError(path, error);
  };
  // The dot keeps what a kill leaves behind from being read as part of a folder.
  const temporary = join(dirname(path), `.sitecarve-${randomBytes(6).toString("hex")}.part`);
  const discard = (): void => rmSync(temporary, { force: true });
  // Signals are caught only while there is something to discard: at other times Ctrl-C need not wait for a long computation.
  const stopWatching = onExit(discard);
  try {
    const file = await open(temporary, "wx").catch(fail);
    try {
      const sink = batchingSink(file, fail);
      await write(sink);
      await sink.flush();
      await file.sync().catch(fail);
    } finally {
      await file.close().catch(fail);
    }
    if (!options.force && existsSync(path)) throw exists(path);
    await rename(temporary, path).catch(fail);
  } finally {
    discard();
    stopWatching();
  }
}

/** Throws if `path` may not be written, so that a job can refuse before its long work. */
export async function checkOutput(path: string, { force, inputs }: OutputOptions): Promise<void> {
  const existing = await statOf(path);
  if (existing) {
    for (const input of inputs) {
      const other = await statOf(input);
      if (other?.dev === existing.dev && other.ino === existing.ino) {
        throw new SitecarveError("output-is-input", `${path} is an input, and is never replaced. Choose another name.`);
      }
    }
    if (!existing.isFile()) {
      throw new SitecarveError("cannot-write", `Cannot write ${path}: it is a folder or a device. Name a file.`);
    }
    if (!force) throw exists(path);
  }
  await access(`${dirname(path)}/`, constants.W_OK).catch((error: unknown) => {
    throw writeError(path, error);
  });
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw writeError(path, error);
  });
}

function batchingSink(file: FileHandle, fail: (error: unknown) => never): Sink & { flush(): Promise<void> } {
  let batch: Uint8Array[] = [];
  let size = 0;
  const flush = async (): Promise<void> => {
    const bytes = batch.length === 1 ? batch[0] : Buffer.concat(batch);
    batch = [];
    size = 0;
    await file.writeFile(bytes).catch(fail);
  };
  const write = async (bytes: Uint8Array | string): Promise<void> => {
    batch.push(typeof bytes === "string" ? Buffer.from(bytes) : bytes);
    size += bytes.length;
    if (size >= BATCH_BYTES) await flush();
  };
  return { write, flush };
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

function exists(path: string): SitecarveError {
  return new SitecarveError("output-exists", `${path} already exists. Use --force to replace it.`);
}
