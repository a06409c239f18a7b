import { hash, randomBytes } from "node:crypto";
import { closeSync, existsSync, openSync, renameSync, rmSync, statSync, type BigIntStats } from "node:fs";
import { access, constants, mkdir, open, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { onExit } from "signal-exit";
import { entryOf, weaklyMemoised } from "../run/collections.js";
import { SitecarveError } from "../run/errors.js";
import { refuseRemote, writeError } from "./file-errors.js";
import { removeAbandonedTemporaries, temporaryPathFor } from "./temporary-files.js";

/** A lock is held for the length of one rename. An older one was left by a process that was killed just then. */
const STALE_LOCK_MILLISECONDS = 60_000;

const BATCH_BYTES = 1 << 20;

/** Takes bytes in order. Await each write, and leave the bytes unchanged afterwards. */
export interface Sink {
  write(bytes: Uint8Array | string): Promise<void>;
}

/** Gives a file its content. */
export type Write<Result = void> = (sink: Sink) => Promise<Result>;

/** Give one and the same object for all the outputs of a run: what is learnt about the disk is remembered with it. */
export interface OutputGuard {
  /** Replace a file that exists. */
  force?: boolean | undefined;
  /** Files that are never replaced, under any name. */
  inputs: readonly string[];
  /** Any number of runs may write it at once, and the last one's stays. */
  isCache?: boolean;
}

/** The files of a cache share no options, so they count as one run, which lists their folder once. */
const ALL_CACHE_WRITES = {};

/** For each run, the `versionOf` what was at each path when the run first checked it. */
const firstVersions = weaklyMemoised<OutputGuard, Map<string, string>>(() => new Map());

/** The inputs are looked at once for all of a run's outputs. */
const inputIdentities = weaklyMemoised(async ({ inputs }: OutputGuard) => {
  const files = await Promise.all(inputs.map(statOf));
  return new Set(files.flatMap((file) => (file ? `${file.dev} ${file.ino}` : [])));
});
const inputRealPaths = weaklyMemoised(({ inputs }: OutputGuard) =>
  Promise.all(inputs.map((input) => realpath(input).catch(() => ""))),
);

/** Writes under a temporary name beside `path`, and renames once all is on disk: the file appears whole or not at all. */
export async function writeAtomically<Result>(
  path: string,
  options: OutputGuard,
  write: Write<Result>,
): Promise<Result> {
  await checkOutput(path, options);
  return writeViaTemporary(path, options, (temporary) => writeFile(temporary, path, write));
}

/** The same for a folder, whose files `fill` adds by their paths in it. Check it first, with `checkOutputFolder`. */
export function writeFolderAtomically<Result>(
  path: string,
  options: OutputGuard,
  fill: (add: <Each>(name: string, write: Write<Each>) => Promise<Each>) => Promise<Result>,
): Promise<Result> {
  return writeViaTemporary(path, options, (temporary) =>
    fill(async (name, write) => {
      await makeFolder(dirname(join(temporary, name)));
      return writeFile(join(temporary, name), join(path, name), write);
    }),
  );
}

/**
 * Throws if `path` may not be written, so that a job can refuse before its long work. Give the same `options` object
 * to `writeAtomically`, which then also refuses if the file has been written in between.
 */
export async function checkOutput(path: string, options: OutputGuard): Promise<void> {
  const existing = await statAndRemember(path, options);
  if (!existing) return checkWritable(path);
  if ((await inputIdentities(options)).has(`${existing.dev} ${existing.ino}`)) {
    throw new SitecarveError("output-is-input", `${path} is an input, and is never replaced. Choose another name.`);
  }
  if (!existing.isFile()) {
    throw new SitecarveError("cannot-write", `Cannot write ${path}: it is a folder or a device. Name a file.`);
  }
  if (!options.force) throw alreadyExistsError(path);
  await checkWritable(path);
}

/** The same for a folder. One that exists is replaced only if it has the file `marker`, as an earlier output does. */
export async function checkOutputFolder(path: string, marker: string, options: OutputGuard): Promise<void> {
  if (!(await statAndRemember(path, options))) return checkWritable(path);
  const inside = (await realpath(path)) + sep;
  if ((await inputRealPaths(options)).some((input) => input.startsWith(inside))) {
    throw new SitecarveError(
      "output-is-input",
      `${path} holds an input, and is never replaced. Choose another folder.`,
    );
  }
  if (!existsSync(join(path, marker))) {
    throw new SitecarveError("cannot-write", `Cannot write ${path}: it exists, and has no ${marker}. Move it away.`);
  }
  if (!options.force) throw alreadyExistsError(path);
  await checkWritable(path);
}

export async function makeFolder(path: string): Promise<void> {
  refuseRemote(path);
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw writeError(path, error);
  });
}

/** Joins small pieces on their way into a sink, so that it is called less often. */
export async function writeInBatches<Result>(sink: Sink, write: Write<Result>): Promise<Result> {
  const batch: Uint8Array[] = [];
  let size = 0;
  const flush = async (): Promise<void> => {
    const pieces = batch.splice(0);
    size = 0;
    if (pieces.length > 0) await sink.write(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
  };
  const result = await write({
    async write(piece) {
      const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
      const isLarge = bytes.length >= BATCH_BYTES / 4;
      if (isLarge) await flush();
      batch.push(bytes);
      size += bytes.length;
      if (isLarge || size >= BATCH_BYTES) await flush();
    },
  });
  await flush();
  return result;
}

async function writeViaTemporary<Result>(
  path: string,
  options: OutputGuard,
  make: (temporary: string) => Promise<Result>,
): Promise<Result> {
  await removeAbandonedTemporaries(path, options.isCache ? ALL_CACHE_WRITES : options);
  const temporary = temporaryPathFor(path);
  const discard = (): void => rmSync(temporary, { force: true, recursive: true });
  // Signals are caught only while there is something to discard, so that at other times Ctrl-C need not wait for a long
  // computation.
  const stopWatching = onExit(discard);
  try {
    const result = await make(temporary);
    try {
      if (options.isCache) renameSync(temporary, path);
      else commit(temporary, path, options);
    } catch (error) {
      throw writeError(path, error);
    }
    return result;
  } finally {
    discard();
    stopWatching();
  }
}

/** Errors name the file by its final `path`. */
async function writeFile<Result>(temporary: string, path: string, write: Write<Result>): Promise<Result> {
  const fail = (error: unknown): never => {
    throw writeError(path, error);
  };
  const file = await open(temporary, "wx").catch(fail);
  try {
    // The next batch is made while one goes to the disk.
    let writing: Promise<void> = Promise.resolve();
    const disk: Sink = {
      async write(bytes) {
        await writing;
        writing = file.writeFile(bytes).catch(fail);
        // A failure is thrown by the next `await`, and must not count as unhandled until then.
        writing.catch(() => undefined);
      },
    };
    const result = await writeInBatches(disk, write);
    await writing;
    await file.sync().catch(fail);
    return result;
  } finally {
    await file.close().catch(fail);
  }
}

/** Renames, unless another run has written `path` since this one first looked: of two runs, only one can succeed. */
function commit(temporary: string, path: string, options: OutputGuard): void {
  const expected = firstVersions(options).get(resolve(path));
  firstVersions(options).delete(resolve(path));
  const conflict = options.force ? writtenByAnotherError(path) : alreadyExistsError(path);
  const lock = join(dirname(path), `.sitecarve-${hash("sha256", basename(path)).slice(0, 12)}.lock`);
  const lockedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  if (Date.now() - lockedAt > STALE_LOCK_MILLISECONDS) rmSync(lock, { force: true });
  try {
    closeSync(openSync(lock, "wx"));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? conflict : error;
  }
  try {
    const existing = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (versionOf(existing) !== expected) throw conflict;
    if (existing?.isDirectory()) replaceFolder(temporary, path);
    else renameSync(temporary, path);
  } finally {
    rmSync(lock, { force: true });
  }
}

/**
 * No rename replaces a folder that has files, so the old one is moved aside first. If a kill comes between the two
 * renames, it may be the user's only copy, so it gets a name that no run ever clears.
 */
function replaceFolder(temporary: string, path: string): void {
  const old = join(dirname(path), `.sitecarve-${randomBytes(6).toString("hex")}.old`);
  renameSync(path, old);
  try {
    renameSync(temporary, path);
  } catch (error) {
    renameSync(old, path);
    throw error;
  }
  // Deleting takes time. Under the temporary's name, whatever a kill leaves of it is cleared by the next run.
  renameSync(old, temporary);
  rmSync(temporary, { recursive: true });
}

/** What is at a path. The first answer is kept, for `commit`. */
async function statAndRemember(path: string, options: OutputGuard): Promise<BigIntStats | undefined> {
  refuseRemote(path);
  const existing = await statOf(path);
  entryOf(firstVersions(options), resolve(path), () => versionOf(existing));
  return existing;
}

async function checkWritable(path: string): Promise<void> {
  await access(`${dirname(path)}/`, constants.W_OK).catch((error: unknown) => {
    throw writeError(path, error);
  });
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

/** Changes whenever the file is written or replaced. */
function versionOf(file: BigIntStats | undefined): string {
  return file ? [file.ino, file.size, file.mtimeNs].join() : "absent";
}

function writtenByAnotherError(path: string): SitecarveError {
  return new SitecarveError(
    "output-exists",
    `Another run has written ${path} meanwhile, and its file stays. Choose another name.`,
  );
}

function alreadyExistsError(path: string): SitecarveError {
  return new SitecarveError("output-exists", `${path} already exists. Use --force to replace it.`);
}
