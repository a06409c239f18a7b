// What the Node side embeds in a boundary report, and the browser side reads.
import type { OverrideRow } from "../labels/override-rows.js";
import { fromRuns, toRuns, type Runs } from "./runs.js";

export interface BoundaryData {
  /** The names of the crawl's files, without their folders. */
  files: string[];
  bytes: number;
  pages: PageColumns;
  sites: SiteData[];
  /** Sets of pages that many sites may refer to, such as all those of their domain. */
  sets: Runs[];
  /** Why each has no site. */
  failedSeeds: string[];
  traps: TrapData[];
  overrides: OverridesData;
}

/** Each captured spelling is a page here. Those of one address are neighbours, and always share a verdict. */
export interface PageColumns {
  urls: string[];
  /** Empty for a page with no title. */
  titles: string[];
  /** What each page's own records take in the crawl. The first spelling of an address has them all. */
  bytes: number[];
}

export interface SiteData {
  seed: string;
  seedPage: number;
  method: string;
  parameters: Readonly<Record<string, number | string | boolean>>;
  confidence: number | null;
  doubtful: boolean;
  evidence: readonly string[];
  inside: Runs;
  /** What the rest of its archive takes in the crawl: assets, documents, redirects. */
  otherBytes: number;
  /** What a crawler keeps by default: the pages under the seed's folder. */
  prefixRule: Runs;
  /** Each is the union of some `sets`: see `alternativesOf`. */
  alternatives: { id: number; sets: number[]; evidence: readonly string[] }[];
  explained: Explanations;
  labels: { inside: Runs; outside: Runs } | null;
  /** Which of `sets` has the pages that the given overrides speak of. */
  overridden: number;
  /** What the seed column of a downloaded line holds: empty where the run has no other seed. */
  seedCell: string;
}

export interface AlternativeData {
  id: number;
  inside: Runs;
  evidence: readonly string[];
}

/** The pages that the given overrides speak of stay as they are: a wider boundary must not bring one back. */
export function alternativesOf(site: SiteData, sets: readonly Runs[]): AlternativeData[] {
  const overridden = new Set(fromRuns(sets[site.overridden]));
  const ruledIn = fromRuns(site.inside).filter((page) => overridden.has(page));
  return site.alternatives.map(({ id, sets: own, evidence }) => {
    const offered = own.flatMap((set) => fromRuns(sets[set])).filter((page) => !overridden.has(page));
    return { id, evidence, inside: toRuns(Uint32Array.from(new Set([...offered, ...ruledIn])).sort()) };
  });
}

/** A row for each of `pages`, ascending. */
export interface Explanations {
  pages: Runs;
  scores: number[];
  /** Indexes into `wordings`. */
  reasons: number[];
  wordings: string[];
  /** How many of the site's pages link to each. */
  linksFromSite: number[];
}

export interface TrapData {
  pattern: string;
  reason: string;
  pages: Runs;
}

/** A line of an overrides file. */
export interface OverridesData {
  /** The lines that the run was given. A download keeps them. */
  given: OverrideRow[];
  lendingFolders: LendingFolder[];
}

/** A folder with assets that pages elsewhere load. */
export interface LendingFolder {
  prefix: string;
  /** How much of the prefix all those pages' addresses share. The folders above it that are longer lend too. */
  sharedLength: number;
}
