import { spawnSync } from "node:child_process";

export interface Cost {
  seconds: number;
  /** Peak resident memory of the process, its threads included. Known only for Node programs. */
  megabytes: number;
}

const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
`)}`;

/** Runs a program to its end, and throws if it fails. */
export function run(program: string, args: string[], cwd?: string): Cost {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(program, args, { cwd, stdio: ["ignore", "ignore", "pipe", "pipe"] });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${String(stderr)}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: (Number(String(output[3])) * 1024) / 1e6 };
}

export function node(...args: string[]): Cost {
  return run(process.execPath, ["--import", REPORT_MEMORY, ...args]);
}

export function median(runs: number, measure: () => Cost): Cost {
  return Array.from({ length: runs }, measure).sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

/** The pair with the median ratio. The two take turns, so that a machine whose speed drifts slows both alike. */
export function inTurns(runs: number, ours: () => Cost, theirs: () => Cost): { ours: Cost; theirs: Cost } {
  const pairs = Array.from({ length: runs }, () => ({ theirs: theirs(), ours: ours() }));
  return pairs.sort((a, b) => a.ours.seconds / a.theirs.seconds - b.ours.seconds / b.theirs.seconds)[runs >> 1];
}
