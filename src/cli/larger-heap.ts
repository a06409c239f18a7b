// A heap's limit is fixed when Node starts, so a job that needs more is run again in a new process.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { HeapTooSmall, SitecarveError } from "../run/errors.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Set in the new process. */
const RESTARTED = "SITECARVE_RESTARTED";

/** In the new process: it does not outlive the one that the user started, even if that is killed. */
export function endWithStarter(): void {
  if (process.env[RESTARTED]) process.on("disconnect", () => process.exit(1)).channel?.unref();
}

/**
 * Ends as the new process does, and throws any other error again. No output has been written or printed by the time
 * that a job finds its heap too small. `values` are those of its options, a config file's too.
 */
export async function restartWithLargerHeap(error: unknown, values: readonly unknown[]): Promise<undefined> {
  const [, program, ...args] = process.argv;
  if (!(error instanceof HeapTooSmall) || process.env[RESTARTED] || values.some(namesPipe)) throw error;
  const child = fork(program, args, {
    // Left alone, a heap with so high a limit would grow to four times what it holds before it is collected.
    execArgv: [...process.execArgv, `--max-old-space-size=${error.megabytes}`, "--heap-growing-percent=40"],
    env: { ...process.env, [RESTARTED]: "1" },
  });
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  const [status, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
  for (const each of SIGNALS) process.off(each, passOn);
  if (signal === null) process.exitCode = status ?? 1;
  else if (SIGNALS.some((each) => each === signal)) process.kill(process.pid, signal);
  else throw new SitecarveError("killed", `The job was ended by ${signal}. The machine may have run out of memory.`);
}

/** A list that came through a pipe has been read, and a second reader would find it empty. */
function namesPipe(value: unknown): boolean {
  if (typeof value !== "string" || !existsSync(value)) return false;
  const file = statSync(value);
  // A new process lacks this one's descriptors, even where one is a plain file's.
  return /^\/(?:dev\/(?:stdin|fd\/)|proc\/)/.test(value) || !(file.isFile() || file.isDirectory());
}
