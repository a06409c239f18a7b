import { firstWhere } from "../../run/collections.js";

/** Sorted, and without those that another is the start of. */
export function shortestOf(prefixes: Iterable<string>): string[] {
  const kept: string[] = [];
  for (const prefix of [...prefixes].sort()) {
    if (kept.length === 0 || !prefix.startsWith(kept[kept.length - 1])) kept.push(prefix);
  }
  return kept;
}

/** Finds the shortest of the prefixes that a key starts with. */
export function prefixFinder(prefixes: Iterable<string>): (key: string) => string | undefined {
  const sorted = shortestOf(prefixes);
  return (key) => {
    const after = firstWhere(0, sorted.length, (at) => sorted[at] > key);
    return after > 0 && key.startsWith(sorted[after - 1]) ? sorted[after - 1] : undefined;
  };
}

/** Counts the different keys that start with a prefix. */
export function keyCounter(keys: Iterable<string>): (prefix: string) => number {
  const sorted = [...new Set(keys)].sort();
  return (prefix) => {
    const first = firstWhere(0, sorted.length, (at) => sorted[at] >= prefix);
    return firstWhere(first, sorted.length, (at) => !sorted[at].startsWith(prefix)) - first;
  };
}
