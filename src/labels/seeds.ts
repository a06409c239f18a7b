import { SitecarveError } from "../run/errors.js";
import { addressOf } from "../url/address.js";
import { requireUrl } from "./entries.js";
import { readTable } from "./read.js";

/** A scope rule in a Heritrix seed list. */
const SURT_RULE = /^[+-]\S/;

/** The seeds in a list, in its order, each once. */
export async function readSeeds(path: string): Promise<string[]> {
  const seeds = new Map<string, string>();
  for (const row of (await readTable(path)).rows) {
    const cell = row.seed || row.url;
    if (cell === "" || SURT_RULE.test(cell)) continue;
    const url = requireUrl(path, row.line, cell);
    if (!seeds.has(addressOf(url))) seeds.set(addressOf(url), url);
  }
  if (seeds.size === 0) throw new SitecarveError("empty-list", `${path} has no seeds. Put one URL on each line.`);
  return [...seeds.values()];
}
