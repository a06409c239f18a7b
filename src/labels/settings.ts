// The JSON files that people write: options for `--config`, and `--metadata`.
import { distance } from "fastest-levenshtein";
import { UsageError } from "../run/errors.js";
import { readLines } from "./read.js";

export type Settings = Record<string, unknown>;

/** The version of both formats. A file that states none has this one. */
const VERSION = 1;

/** The object in a file, less its version. `example` shows one in a message. */
export async function readSettings(path: string, example: string): Promise<Settings> {
  const text = (await readLines(path)).join("\n");
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${path} is not JSON: ${(error as Error).message}`);
  }
  if (!isObject(json)) throw new UsageError(`${path} must hold one object, such as ${example}.`);
  const { version = VERSION, ...settings } = json;
  if (Number(version) !== VERSION)
    throw new UsageError(`${path} is not of version ${VERSION}, which this sitecarve reads.`);
  return settings;
}

export function isObject(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `all-sites`, `allSites` and `--all_sites` are one name. */
export function plain(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, "");
}

/** A sentence with the name that a mistyped key may mean, or "". `names` has them by their normalised key. */
export function suggestion(key: string, names: ReadonlyMap<string, string>): string {
  const { name, edits } = nearestName(plain(key).slice(0, 50), names.keys());
  return edits <= Math.max(2, name.length / 3) ? ` Did you mean "${String(names.get(name))}"?` : "";
}

/** The name that the fewest edits turn a text into. */
export function nearestName(text: string, names: Iterable<string>): { name: string; edits: number } {
  let best = { name: "", edits: Infinity };
  for (const name of names) {
    const edits = Math.abs(name.length - text.length) < best.edits ? distance(text, name) : Infinity;
    if (edits < best.edits) best = { name, edits };
  }
  return best;
}
