// Makes the synthetic crawls: grows a web, cuts a site and its noise out of it, and draws words for their pages.
import { seededRandom, type Random } from "../../cluster/random.js";
import { breadthFirst } from "../../cluster/walks.js";
import { UsageError } from "../../run/errors.js";
import { listAt, listCount, packLists, type IdLists, type SparseMatrix } from "../../run/matrix.js";
import {
  SET_NAMES,
  type CopyingModel,
  type Planting,
  type SetName,
  type SetParameters,
  type Wording,
} from "./presets.js";

/** A crawl with known labels. Page 0 is the home page, and the others are numbered breadth-first. */
export interface PlantedGraph {
  links: IdLists;
  inSite: readonly boolean[];
}

/** One run's input: the words of a graph's pages, and the random seed that every method's walk starts from. */
export interface Instance {
  vectors: SparseMatrix;
  walkSeed: number;
}

/** One graph, and the way to each further run's input on it. */
export interface Sample {
  graph: PlantedGraph;
  nextInstance: () => Instance;
}

export const HOME_PAGE = 0;

const SEED_RANGE = 2 ** 32;

/** A home page will do if its site is within this share of the size wanted. */
const SIZE_TOLERANCE = 0.15;

const MAX_DRAWS = 1000;

/**
 * Gives a set's next graph at each call. Each set and each graph has random numbers of its own, so a graph is the
 * same whichever other sets, methods and number of runs are asked for.
 */
export function samplerOf(set: SetName, parameters: SetParameters, randomSeed: number): () => Sample {
  const setSeeds = seededRandom(randomSeed);
  const graphSeeds = seededRandom(SET_NAMES.map(() => setSeeds.below(SEED_RANGE))[SET_NAMES.indexOf(set)]);
  return () => {
    const random = seededRandom(graphSeeds.below(SEED_RANGE));
    const web = growWeb(parameters, random);
    if (listCount(web) === 0) throw new UsageError("The generated web has no pages. Raise --growth-steps or --beta.");
    const graph = plantSite(web, parameters, random);
    return {
      graph,
      nextInstance: () => ({ vectors: drawWords(graph, parameters, random), walkSeed: random.below(SEED_RANGE) }),
    };
  };
}

/** Grows a web, and gives each page's distinct links to other pages. The first page is removed, as in the paper. */
export function growWeb({ growthSteps, links, alpha, beta, nu }: CopyingModel, random: Random): IdLists {
  const targets: number[][] = [];
  /** The source of every link, so that a link can be drawn at random. */
  const sources: number[] = [];
  const anyPage = (): number => random.below(targets.length);
  const anyOf = (pages: readonly number[]): number => pages[random.below(pages.length)];

  function addLink(source: number, target: number): void {
    targets[source].push(target);
    sources.push(source);
  }

  function addPage(count: number, nextTarget: () => number): void {
    const own = Array.from({ length: count }, nextTarget);
    targets.push([]);
    for (const target of own) addLink(targets.length - 1, target);
  }

  const itself = (): number => targets.length;
  addPage(links, itself);
  for (let step = 0; step < growthSteps; step++) {
    const [isRare, addsMany] = [random.fraction() < alpha, random.fraction() < beta];
    if (isRare && addsMany) {
      addPage(links, itself);
    } else if (isRare) {
      addPage(0, itself);
      addLink(anyOf(sources), targets.length - 1);
    } else if (addsMany) {
      const copied = targets[anyPage()];
      addPage(links, () => (copied.length === 0 || random.fraction() < nu ? anyPage() : anyOf(copied)));
    } else {
      addLink(anyPage(), anyPage());
    }
  }

  const renumbered = targets.slice(1).map((own) => [...new Set(own)].map((target) => target - 1));
  return packLists(renumbered.map((own, page) => own.filter((target) => target >= 0 && target !== page)));
}

/** Picks a home page. Most pages near it become the site, and the others up to `noiseDepth` the noise. */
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
  for (let draw = 0; draw < MAX_DRAWS && best.miss > SIZE_TOLERANCE * sitePages; draw++) {
    const page = random.below(listCount(web));
    const miss = Math.abs(breadthFirst(web, page, siteDepth).size * siteShare - sitePages);
    if (miss < best.miss) best = { page, miss };
  }
  return best.page;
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
