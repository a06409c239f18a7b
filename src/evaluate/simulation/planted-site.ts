import type { Random } from "../../cluster/random.js";
import { breadthFirst } from "../../cluster/walks/orders.js";
import { listAt, listCount, packLists, type IdLists, type SparseMatrix } from "../../run/matrix.js";

/** How a site and its noise are cut out of a web. */
export interface Planting {
  /** Pages this many links from the home page, or fewer, may be in the site. */
  siteDepth: number;
  /** The other pages this many links from it, or fewer, are the noise. */
  noiseDepth: number;
  /** p: the chance that a page within `siteDepth` is in the site. */
  siteShare: number;
  /** The size of site that the home page is chosen to give, as near as the web allows. */
  sitePages: number;
}

/** A crawl with known labels. Page 0 is the home page, and the others are numbered breadth-first. */
export interface PlantedGraph {
  links: IdLists;
  inSite: readonly boolean[];
}

export const HOME_PAGE = 0;

const SIZE_TOLERANCE = 0.15;
const MOST_DRAWS = 1000;

export function plantSite(web: IdLists, planting: Planting, random: Random): PlantedGraph {
  const distances = breadthFirst(web, drawHomePage(web, planting, random), planting.noiseDepth);
  const pages = [...distances.keys()];
  const numbers = new Map(pages.map((page, number) => [page, number]));
  return {
    links: packLists(pages.map((page) => [...listAt(web, page)].flatMap((target) => numbers.get(target) ?? []))),
    inSite: Array.from(
      distances.values(),
      (distance) => distance === 0 || (distance <= planting.siteDepth && random.fraction() < planting.siteShare),
    ),
  };
}

/**
 * The paper draws any page, yet reports sites of about 100 pages in webs of every size. Any page would give from one
 * to a thousand, so pages are drawn until one gives about the size wanted.
 */
function drawHomePage(web: IdLists, { siteDepth, siteShare, sitePages }: Planting, random: Random): number {
  let best = { page: 0, miss: Infinity };
  for (let draw = 0; draw < MOST_DRAWS && best.miss > SIZE_TOLERANCE * sitePages; draw++) {
    const page = random.below(listCount(web));
    const miss = Math.abs(breadthFirst(web, page, siteDepth).size * siteShare - sitePages);
    if (miss < best.miss) best = { page, miss };
  }
  return best.page;
}

/** How pages get their features. */
export interface Wording {
  /** k: the words in the pool, half for the site and half for the noise, and also the words drawn for a page. */
  words: number;
  /** π: the chance that a word is drawn from the half of the page's own class. */
  bias: number;
}

/** Each page's word counts. The site's half of the pool has the lower columns. */
export function drawWords({ inSite }: PlantedGraph, { words, bias }: Wording, random: Random): SparseMatrix {
  const half = words / 2;
  const starts = new Uint32Array(inSite.length + 1);
  const ids: number[] = [];
  const values: number[] = [];
  inSite.forEach((isInSite, page) => {
    const counts = new Uint32Array(words);
    for (let drawn = 0; drawn < words; drawn++) {
      const isOwnHalf = random.fraction() < bias;
      counts[(isOwnHalf === isInSite ? 0 : half) + random.below(half)]++;
    }
    counts.forEach((count, word) => {
      if (count === 0) return;
      ids.push(word);
      values.push(count);
    });
    starts[page + 1] = ids.length;
  });
  return { starts, ids: Uint32Array.from(ids), values: Float32Array.from(values), columns: words };
}
