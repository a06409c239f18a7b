// What the reports of `sites` and `diff` embed.
import type { Review } from "../review/codes.js";
import type { Warning } from "../run/run.js";

export interface SitesData {
  /** Of the seeds and their sizes. Stored ticks come back only in a report with the same digest. */
  digest: string;
  /** The inputs, without their folders. */
  files: string[];
  /** The run's `--from` and `--until`, without which a seed can give other pages. */
  windowFlags: string[];
  /** Each is followed by all that lie inside it. */
  sites: TreeSite[];
  warnings: Warning[];
}

export interface TreeSite {
  /** Its index in the list. */
  parent: number | null;
  seed: string;
  title: string;
  pageCount: number;
  /** A few of its pages, evenly spread. */
  sample: string[];
  confidence: number | null;
  doubtful: boolean;
  evidence: string[];
  /** Why its seed, given in a list, would not yield these very pages. */
  caveat?: string;
}

export const CHANGE_KINDS = ["added", "removed", "moved", "changed", "not crawled", "not compared"] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface DiffData {
  /** The old one first: its inputs without their folders, and the day of its last page. */
  crawls: { files: string[]; day: string | null }[];
  /** Those that need a look come first, the gravest at the top. */
  sites: ChangedSite[];
  /** Seeds with a page in neither crawl. */
  failedSeeds: { seed: string; message: string }[];
  warnings: Warning[];
}

export interface ChangedSite {
  seed: string;
  title: string;
  status: "same" | "changed" | "new" | "gone";
  oldPageCount: number;
  newPageCount: number;
  unchanged: number;
  templateChanged: number;
  review: Review[];
  changes: ChangeRow[];
}

export interface ChangeRow {
  change: ChangeKind;
  url: string;
  to?: string;
  note?: string;
  title: string;
}
