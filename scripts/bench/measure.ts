import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Cost {
  seconds: number;
  /** Peak resident memory of the process, with its threads and any Node that it forks. Known only for Node programs. */
  megabytes: number;
}

const PEAKS = join(tmpdir(), `sitecarve-peaks-${process.pid}`);

const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(`
  import { appendFileSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  const report = () => appendFileSync(${JSON.stringify(PEAKS)}, " " + process.resourceUsage().maxRSS);
  if (isMainThread) process.on("exit", report);
`)}`;

/** Runs a program to its end, and throws if it fails. */
export function run(program: string, args: string[], cwd?: string): Cost {
  writeFileSync(PEAKS, "");
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  const seconds = (performance.now() - start) / 1000;
  const kibibytes = readFileSync(PEAKS, "utf8")
    .split(" ")
    .reduce((sum, peak) => sum + Number(peak), 0);
  rmSync(PEAKS);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${String(stderr)}`);
  return { seconds, megabytes: (kibibytes * 1024) / 1e6 };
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
