// What the Node side embeds in a boundary report, and the browser side reads.
import type { OverrideRow } from "../labels/override-rows.js";
import type { Review } from "../review/codes.js";
import type { Warning } from "../run/run.js";
import type { RowSet } from "./row-set.js";

export interface BoundaryData {
  /** The names of the crawl's files, without their folders. */
  files: string[];
  bytes: number;
  rows: RowColumns;
  /** One for each row after the pages. */
  documents: DocumentUsers[];
  /** Each page that others show in a frame, and those others. */
  frames: [page: number, loaders: SetId][];
  /** Each row whose content other rows repeat as revisits, and those others. An archive cannot have them without it. */
  originals: [row: number, revisits: SetId][];
  sites: SiteData[];
  /** Sets of rows that are referred to many times, such as all the pages of a domain. */
  sets: RowSet[];
  /** For each seed that has no site, the message that says why. */
  failedSeeds: string[];
  warnings: Warning[];
  traps: TrapData[];
  /** The lines that the run was given. A download keeps them. */
  overrides: OverrideRow[];
  /** With `isPlain`, a page that no line names is out. */
  labels: { given: OverrideRow[]; isPlain: boolean } | null;
}

/** An index into `sets`. */
export type SetId = number;

/**
 * A row is one captured spelling of a page or a document, the pages first. The rows of one address, such as /chem/ and
 * /chem/index.html, are neighbours, and are in or out together.
 */
export interface RowColumns {
  urls: string[];
  /** Empty for a document, and for a page with no title. */
  titles: string[];
  /** What its own records take in the crawl. The first spelling of an address has them all. */
  bytes: number[];
  pageCount: number;
}

/** The pages that could bring a document into an archive, whatever the site. */
export interface DocumentUsers {
  /** The pages that link to it or load it. */
  users: SetId;
  /** Those that load it, as a viewer in the page does. */
  loaders: SetId;
  /** The pages under the nearest folder that has any. */
  neighbours: SetId;
  /** That folder is the top of its host, where sites share their uploads, or there is none. */
  isAtTop: boolean;
  /** Every row from which any evidence leads to it, however weak or long the way. */
  reachedFrom: SetId[];
}

export interface SiteData {
  seed: string;
  seedPage: number;
  method: string;
  parameters: Readonly<Record<string, number | string | boolean>>;
  confidence: number | null;
  doubtful: boolean;
  /** The given overrides moved some page, so the confidence is in another boundary than this. */
  isOverridden: boolean;
  evidence: readonly string[];
  review: Review[];
  /** The pages and documents that its archive holds. */
  inside: RowSet;
  /** The pages that labels are scored against. Takedowns can leave some of them out of the archive. */
  boundary: RowSet;
  /** What goes with a takedown though no line names it, such as a page's print view. The archive lacks these. */
  takenDown: RowSet;
  /** What the rest of its archive takes in the crawl: assets, redirects. */
  otherBytes: number;
  /** What a crawler keeps by default: the pages under the seed's folder. */
  prefixRule: RowSet;
  alternatives: AlternativeData[];
  explained: PageReasons;
  /** The documents that the site leads to, kept or not. */
  documents: DocumentReason[];
  labels: { inside: RowSet; outside: RowSet } | null;
  /** What the seed column of a downloaded line holds: empty where the run has no other seed. */
  seedCells: { overrides: string; labels: string };
}

export interface AlternativeData {
  id: number;
  /** Its pages are the union of these. */
  sets: SetId[];
  pageCount: number;
  evidence: readonly string[];
}

/** The lists have an item for each of `pages`, ascending. */
export interface PageReasons {
  pages: RowSet;
  scores: number[];
  /** Indexes into `wordings`. */
  reasons: number[];
  wordings: string[];
  /** How many of the site's pages link to each. */
  linksFromSite: number[];
}

export interface DocumentReason {
  row: number;
  reason: string;
  /** It stays out, though some evidence says that it is the site's. */
  isCloseCall?: true;
  /** Pages that are enough to keep it, whichever others leave the site. */
  keptBy?: number[];
}

export interface TrapData {
  pattern: string;
  reason: string;
  pages: RowSet;
}
