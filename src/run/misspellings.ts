// The name that a person may have meant: of a command, an option, a field or a URL.
import { distance } from "fastest-levenshtein";

/** `all-sites`, `allSites` and `--all_sites` are one name. */
export function normalisedKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, "");
}

/** A sentence with the name that a mistyped key may mean, or "". `names` has them by their normalised key. */
export function didYouMean(key: string, names: ReadonlyMap<string, string>): string {
  const { name, edits } = nearestName(normalisedKey(key).slice(0, 50), names.keys());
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
