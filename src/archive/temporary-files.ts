// An output is written under a temporary name: `.sitecarve-KEY-PID-RANDOM.part`. KEY stands for the output's name and
// the machine, so a later run to the same output can tell which temporaries are its own, and whether their writers
// are dead. The dot keeps a temporary from being read as part of an input folder.
import { hash, randomBytes } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { entryOf, groupBy, weaklyMemoised } from "../run/collections.js";

const TEMPORARY_NAME = /^\.sitecarve-(?<key>[\da-f]{16})-(?<pid>\d+)-[\da-f]{12}\.part$/;

interface Temporary {
  name: string;
  key: string;
  pid: number;
}

/** For each run, the temporaries in each folder by their key. A run may write thousands of outputs into one folder. */
const listingsOf = weaklyMemoised<object, Map<string, Promise<Map<string, Temporary[]>>>>(() => new Map());

let machine: string | undefined;

/** A new name beside `output`. The random part tells apart the threads of one process. */
export function temporaryPathFor(output: string): string {
  return join(dirname(output), `.sitecarve-${keyOf(output)}-${process.pid}-${randomBytes(6).toString("hex")}.part`);
}

/**
 * Deletes the temporaries of `output` that dead processes of this machine left. Its folder is listed once for each
 * `run`, which may be any object. What cannot be deleted, such as another user's file, stays and is no error.
 */
export async function removeAbandonedTemporaries(output: string, run: object): Promise<void> {
  const folder = resolve(dirname(output));
  const temporaries = await entryOf(listingsOf(run), folder, () => listTemporaries(folder));
  for (const { name, pid } of temporaries.get(keyOf(output)) ?? []) {
    if (isDead(pid)) await rm(join(folder, name), { force: true, recursive: true }).catch(() => undefined);
  }
}

async function listTemporaries(folder: string): Promise<Map<string, Temporary[]>> {
  const names = await readdir(folder).catch(() => []);
  const temporaries = names.flatMap((name) => {
    const parts = TEMPORARY_NAME.exec(name)?.groups;
    return parts ? { name, key: parts.key, pid: Number(parts.pid) } : [];
  });
  return groupBy(temporaries, ({ key }) => key);
}

function keyOf(output: string): string {
  return hash("sha256", `${(machine ??= machineId())}\0${basename(output)}`).slice(0, 16);
}

/**
 * Equal only for processes that can see each other's pids. The host's name is not enough: two hosts on a shared disk
 * may both be called "localhost", and a container may have its host's name but pids of its own.
 */
function machineId(): string {
  try {
    return [hostname(), readFileSync("/proc/sys/kernel/random/boot_id"), readlinkSync("/proc/self/ns/pid")].join();
  } catch {
    // Only Linux has these.
    return hostname();
  }
}

/** Signal 0 sends nothing, and only asks whether the process exists. Another user's gives EPERM, and is alive. */
function isDead(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
