import { folderOf } from "../../url/folders.js";
import { MAX_RULE_PARTS, type Rules } from "./rules.js";

/**
 * What a rule costs, beside an accept of a folder that has pages of the site. These only rank rules that fit this crawl
 * equally well, by how well they should fit the next: a folder with none of the site's pages may gain other sites.
 */
const COSTS = { folder: 1, reject: 1.5, partOfName: 1.8, oneUrl: 2, uninhabitedFolder: 3.5 };

/** A rule's price in wrongly admitted URLs, low enough at first that even the dearest is worth one URL. */
const FIRST_PRICE = 1 / 8;

interface Choice extends Rules {
  readonly cost: number;
}

/**
 * Rules that admit every wanted key, and as few unwanted ones as about `limit` rules allow. Rules get dearer until
 * few enough are worth their price. `implied` has the accepts that the crawler adds in any case.
 */
export function pageRules(wishes: ReadonlyMap<string, Wish>, implied: ReadonlySet<string>, limit: number): Rules {
  const trees = prefixTrees(wishes);
  for (let price = FIRST_PRICE; ; price *= 2) {
    const { accept, reject } = together(trees.map((tree) => cover(tree, implied, price)));
    if (accept.length + reject.length <= limit || price > wishes.size) return { accept, reject };
  }
}

/** The cheapest rules for a branch that nothing accepts yet. */
function cover(branch: Branch, implied: ReadonlySet<string>, price: number): Choice {
  if (branch.wanted === 0) return together([]);
  const here = together([{ cost: price * costOf(branch), accept: [branch.prefix], reject: [] }, trim(branch, price)]);
  if (implied.has(branch.prefix) || own(branch, "wanted") > 0) return here;
  const below = together(branch.children.map((child) => cover(child, implied, price)));
  return here.cost < below.cost ? here : below;
}

/** The cheapest rejects for a branch that is accepted. */
function trim(branch: Branch, price: number): Choice {
  if (branch.unwanted === 0) return together([]);
  const rejected = { cost: price * COSTS.reject, accept: [], reject: [branch.prefix] };
  const admitted = { cost: own(branch, "unwanted"), accept: [], reject: [] };
  if (branch.wanted + branch.spared === 0) return rejected.cost < admitted.cost ? rejected : admitted;
  return together([admitted, ...branch.children.map((child) => trim(child, price))]);
}

function costOf({ prefix, inhabited, wanted }: Branch): number {
  if (prefix.endsWith("/")) return inhabited ? COSTS.folder : COSTS.uninhabitedFolder;
  return wanted === 1 ? COSTS.oneUrl : COSTS.partOfName;
}

function together(choices: readonly Choice[]): Choice {
  return {
    cost: choices.reduce((sum, { cost }) => sum + cost, 0),
    accept: choices.flatMap(({ accept }) => accept),
    reject: choices.flatMap(({ reject }) => reject),
  };
}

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
