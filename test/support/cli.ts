import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Runs the built command line. */
export function sitecarve(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status, stdout, stderr };
}

/** Runs a command that must succeed, and returns its JSON result. */
export function sitecarveJson(...args: string[]) {
  const { status, stdout, stderr } = sitecarve(...args, "--format", "json");
  if (status !== 0) throw new Error(`sitecarve ${args.join(" ")} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
