// The command line's help imports this file, so it must import nothing.

/** The 2010 paper's feature groups, less the composite. */
export const PAPER_GROUPS = [
  "hyperlinks",
  "images",
  "mailto",
  "anchors",
  "resources",
  "scripts",
  "title",
  "text",
  "url",
] as const;

type Group = (typeof PAPER_GROUPS)[number];

/** The paper's tenth group, "composite": all the others except text, each with columns of its own. */
export const COMPOSITE: readonly Group[] = PAPER_GROUPS.filter((group) => group !== "text");

/** What to extract beside the title, links and assets. Plain data, so a worker can receive it. */
export interface Extraction {
  /** The feature groups to read, by name: the paper's, the signs that `auto` reads, and the keys of `selectors`. */
  groups: readonly string[];
  /** A user's own groups: a CSS selector by group name. */
  selectors?: Readonly<Record<string, string>> | undefined;
  /** The language of the stop list and the stemmer, as a two-letter code. */
  language?: string | undefined;
  stem?: boolean | undefined;
}

/** A user's own feature group: a page's tokens, each as often as it counts. */
export type CustomGroup = (page: { url: string; html: string }) => Iterable<string>;

/** Reports a fault in the page being read. The caller knows the record, and adds where it is. */
export type PageWarn = (code: string, message: string, group?: string) => void;

/** No URL here has a fragment, and all but mentions are absolute. */
export interface PageFeatures {
  title: string | null;
  /** Where a reader can go from the page, frames and a meta refresh included, in document order, each once. */
  links: string[];
  /** What a browser loads to show the page, frames included, each once. */
  assets: string[];
  /** What looks like a URL or a path in its scripts and other attributes, as written. */
  mentions: string[];
  /** The target of a meta refresh, or null. */
  refresh: string | null;
  /** For each group asked for, how often each token occurs. */
  groups: Map<string, Map<string, number>>;
}
