import { folderOf } from "../../url/folders.js";
import { MAX_RULE_PARTS } from "./limits.js";

/** A wanted key must be admitted, an unwanted one should not be, and a spared one must only never be rejected. */
export type Wish = "wanted" | "unwanted" | "spared";

/** A rule that could be written, and what lies under it. */
export interface Branch extends Record<Wish, number> {
  readonly prefix: string;
  /** A folder with a wanted key directly in it. */
  readonly inhabited: boolean;
  readonly children: readonly Branch[];
}

/** A rule may end after the host, and then after any folder, word or parameter. */
function nextPrefix(key: string, length: number): string {
  const cut = key.slice(length).search(length === 0 ? /\// : /[/?&=_-]/);
  return cut < 0 ? key : key.slice(0, length + cut + 1);
}

/** A tree for each host. A branch holds every key that starts with its prefix, so `id=1` holds `id=12`. */
export function prefixTrees(wishes: ReadonlyMap<string, Wish>): Branch[] {
  const keys = [...wishes.keys()].sort();
  const inhabited = new Set(keys.filter((key) => wishes.get(key) === "wanted").map(folderOf));

  function branches(from: number, to: number, length: number, depth: number): Branch[] {
    const found: Branch[] = [];
    for (let start = from, end = from; start < to; start = end) {
      const prefix = nextPrefix(keys[start], length);
      const counts = { wanted: 0, unwanted: 0, spared: 0 };
      for (; end < to && keys[end].startsWith(prefix); end++) counts[wishes.get(keys[end]) as Wish]++;
      // Nothing is gained by telling apart keys that are all unwanted.
      const isLeaf = counts.unwanted === end - start || depth === MAX_RULE_PARTS;
      const children = isLeaf ? [] : branches(start + Number(keys[start] === prefix), end, prefix.length, depth + 1);
      found.push({ prefix, ...counts, inhabited: inhabited.has(prefix), children });
    }
    return found;
  }
  return branches(0, keys.length, 0, 1);
}

/** How many keys are in a branch but in none of its children, so that no longer rule reaches them. */
export function own(branch: Branch, wish: Wish): number {
  return branch.children.reduce((left, child) => left - child[wish], branch[wish]);
}
