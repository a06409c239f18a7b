// Chooses the rules for pages: the cheapest accepts and rejects in a tree of the prefixes that a rule could have.
import { folderOf } from "../../url/address.js";
import { MAX_RULE_PARTS, type ScopeRules } from "./rules.js";

/**
 * What each kind of rule costs. These only rank rules that fit this crawl equally well, by how well they should fit the
 * next: a folder with none of the site's pages directly in it may gain other sites.
 */
const COSTS = { folder: 1, reject: 1.5, partOfName: 1.8, oneUrl: 2, folderWithoutPages: 3.5 };

/** What a cost of 1 is worth in wrongly admitted URLs. At first, even the dearest rule is worth keeping out one URL. */
const FIRST_PRICE = 1 / 8;

/** A wanted key must be admitted, and an unwanted one should not be. A harmless one must only never be rejected. */
export type KeyStatus = "wanted" | "unwanted" | "harmless";

/** A rule that could be written, and what lies under it. */
interface PrefixNode extends Record<KeyStatus, number> {
  readonly prefix: string;
  /** A folder with a wanted key directly in it. */
  readonly hasPages: boolean;
  readonly children: readonly PrefixNode[];
}

interface CostedRules extends ScopeRules {
  readonly cost: number;
}

/**
 * Rules that admit every wanted key, and as few unwanted ones as about `limit` rules allow. Rules get dearer until
 * few enough are worth their price. `implied` has the accepts that the crawler adds in any case.
 */
export function pageRules(
  statuses: ReadonlyMap<string, KeyStatus>,
  implied: ReadonlySet<string>,
  limit: number,
): ScopeRules {
  const trees = prefixTrees(statuses);
  for (let price = FIRST_PRICE; ; price *= 2) {
    const { accept, reject } = combined(trees.map((tree) => cheapestAccepts(tree, implied, price)));
    if (accept.length + reject.length <= limit || price > statuses.size) return { accept, reject };
  }
}

/** A tree for each host. A node holds every key that starts with its prefix, so `id=1` holds `id=12`. */
function prefixTrees(statuses: ReadonlyMap<string, KeyStatus>): PrefixNode[] {
  const keys = [...statuses.keys()].sort();
  const wantedFolders = new Set(keys.filter((key) => statuses.get(key) === "wanted").map(folderOf));

  function nodes(from: number, to: number, length: number, depth: number): PrefixNode[] {
    const found: PrefixNode[] = [];
    for (let start = from, end = from; start < to; start = end) {
      const prefix = nextPrefix(keys[start], length);
      const counts = { wanted: 0, unwanted: 0, harmless: 0 };
      for (; end < to && keys[end].startsWith(prefix); end++) counts[statuses.get(keys[end]) as KeyStatus]++;
      // Nothing is gained by telling apart keys that are all unwanted.
      const isLeaf = counts.unwanted === end - start || depth === MAX_RULE_PARTS;
      const children = isLeaf ? [] : nodes(start + Number(keys[start] === prefix), end, prefix.length, depth + 1);
      found.push({ prefix, ...counts, hasPages: wantedFolders.has(prefix), children });
    }
    return found;
  }
  return nodes(0, keys.length, 0, 1);
}

/** A rule may end after the host, and then after any folder, word or parameter. */
function nextPrefix(key: string, length: number): string {
  const cut = key.slice(length).search(length === 0 ? /\// : /[/?&=_-]/);
  return cut < 0 ? key : key.slice(0, length + cut + 1);
}

/** The cheapest rules for a node that nothing accepts yet. */
function cheapestAccepts(node: PrefixNode, implied: ReadonlySet<string>, price: number): CostedRules {
  if (node.wanted === 0) return combined([]);
  const here = combined([
    { cost: price * costOf(node), accept: [node.prefix], reject: [] },
    cheapestRejects(node, price),
  ]);
  if (implied.has(node.prefix) || ownCount(node, "wanted") > 0) return here;
  const below = combined(node.children.map((child) => cheapestAccepts(child, implied, price)));
  return here.cost < below.cost ? here : below;
}

/** The cheapest rejects for a node that is accepted. */
function cheapestRejects(node: PrefixNode, price: number): CostedRules {
  if (node.unwanted === 0) return combined([]);
  const rejected = { cost: price * COSTS.reject, accept: [], reject: [node.prefix] };
  const admitted = { cost: ownCount(node, "unwanted"), accept: [], reject: [] };
  if (node.wanted + node.harmless === 0) return rejected.cost < admitted.cost ? rejected : admitted;
  return combined([admitted, ...node.children.map((child) => cheapestRejects(child, price))]);
}

function costOf({ prefix, hasPages, wanted }: PrefixNode): number {
  if (prefix.endsWith("/")) return hasPages ? COSTS.folder : COSTS.folderWithoutPages;
  return wanted === 1 ? COSTS.oneUrl : COSTS.partOfName;
}

function combined(choices: readonly CostedRules[]): CostedRules {
  return {
    cost: choices.reduce((sum, { cost }) => sum + cost, 0),
    accept: choices.flatMap(({ accept }) => accept),
    reject: choices.flatMap(({ reject }) => reject),
  };
}

/** How many keys are in a node but in none of its children, so that no longer rule reaches them. */
function ownCount(node: PrefixNode, status: KeyStatus): number {
  return node.children.reduce((left, child) => left - child[status], node[status]);
}
