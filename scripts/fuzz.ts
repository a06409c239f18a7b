// Feeds damaged input to each of our own parsers: npm run fuzz -- [--seconds 300] [--seed 1] [--target http]
// An input that makes one throw, crawl, or break a promise is saved, and the run ends with exit 1.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { seededRandom } from "../src/cluster/random.js";
import { SitecarveError } from "../src/run/errors.js";
import { archiveTargets } from "./fuzz/archives.js";
import type { Target } from "./fuzz/mutate.js";
import { textTargets } from "./fuzz/texts.js";

/** No input is over a few megabytes, so this much CPU time means work that grows faster than the input. */
const SLOW_MICROSECONDS = 5_000_000;

const { values: options } = parseArgs({
  options: {
    seconds: { type: "string", default: "300" },
    seed: { type: "string", default: "1" },
    target: { type: "string", multiple: true },
  },
});

const folder = mkdtempSync(join(tmpdir(), "sitecarve-fuzz-"));
const all = [...(await archiveTargets(folder)), ...(await textTargets(folder))];
const targets = all.filter(({ name }) => options.target?.includes(name) ?? true);
const rows = [];
for (const target of targets) rows.push(await fuzz(target, Number(options.seconds) / targets.length));
console.table(rows);
if (rows.some(({ faults }) => faults > 0)) process.exitCode = 1;
else rmSync(folder, { recursive: true });

async function fuzz(target: Target, seconds: number) {
  const random = seededRandom(Number(options.seed));
  const row = { target: target.name, inputs: 0, refused: 0, faults: 0 };
  const kinds = new Set<string>();
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; row.inputs++) {
    const input = await target.make(random);
    const start = process.cpuUsage();
    try {
      await target.run(input);
      if (process.cpuUsage(start).user > SLOW_MICROSECONDS) throw new Error("Too slow");
    } catch (error) {
      if (error instanceof SitecarveError) {
        row.refused++;
        continue;
      }
      row.faults++;
      const kind = String(error).split("\n")[0].replace(/\d+/g, "N").slice(0, 80);
      if (kinds.size === kinds.add(kind).size) continue;
      const saved = join(folder, `${target.name}-${row.inputs}`);
      writeFileSync(saved, input);
      console.error(saved, error);
    }
  }
  return row;
}
