// `--labels`: which pages truly belong to a site, to score its boundary against.
import { NONE, type Crawl } from "../crawl/crawl.js";
import { SitecarveError } from "../run/errors.js";
import type { Warn } from "../run/run.js";
import { counted } from "../run/wording.js";
import { entriesFor, entriesOf, normalisedUrlOf, type EntryFile, type ListEntry } from "./entries.js";
import { readList } from "./read.js";

export interface LabelFile extends EntryFile {
  /** A plain list names the in-site pages, so every other page is out. */
  readonly isPlainList: boolean;
  readonly hasColumns: boolean;
}

/** The truth about one seed's site, as far as a person gave it. */
export interface PageLabels {
  /** True for in, false for out, undefined for a page that is left out of the scores. */
  label(page: number): boolean | undefined;
  /** The labels that the file gives, by page, and what all other pages have. */
  readonly given: ReadonlyMap<number, boolean>;
  readonly otherwise: false | undefined;
  readonly unlabelledPages: number;
  readonly unmatchedLabels: number;
}

export async function readLabels(path: string): Promise<LabelFile> {
  const list = await readList(path);
  const file = entriesOf(path, list);
  if (file.bySeed.size === 0) {
    throw new SitecarveError("empty-list", `${path} has no labels. Give url,label rows, or one in-site URL a line.`);
  }
  return { ...file, isPlainList: !list.labelled, hasColumns: list.hasColumns };
}

export function labelPages(file: LabelFile, crawl: Crawl, seedUrl: string, warn: Warn): PageLabels {
  const { labels, unmatched } = match(entriesFor(file, seedUrl, crawl).flat(), crawl);
  const unlabelledPages = file.isPlainList ? 0 : crawl.pages.count - labels.size;
  if (file.isPlainList && file.hasColumns) {
    const message = "The list has no column of in and out, so its URLs count as in and all other pages as out.";
    warn({ code: "no-label-column", message, file: file.path });
  }
  if (unlabelledPages > 0) {
    const example = crawl.pages.inCrawlOrder.find((page) => !labels.has(page)) ?? 0;
    warn({
      code: "unlabelled-pages",
      message: `The scores for ${seedUrl} leave out ${counted(unlabelledPages, "page")} with no label, such as ${crawl.pages.url(example)}`,
      seed: seedUrl,
      file: file.path,
    });
  }
  if (unmatched.length > 0) {
    warn({
      code: "unmatched-labels",
      message: `In scoring ${seedUrl}, the crawl has no page for ${counted(unmatched.length, "label")}, such as line ${unmatched[0].line}: ${unmatched[0].url}`,
      seed: seedUrl,
      file: file.path,
    });
  }
  const otherwise = file.isPlainList ? false : undefined;
  const label = (page: number): boolean | undefined => labels.get(page) ?? otherwise;
  return { label, given: labels, otherwise, unlabelledPages, unmatchedLabels: unmatched.length };
}

/** The label of a redirect goes to the page where it lands, unless that page has a label of its own. */
function match(entries: ListEntry[], crawl: Crawl): { labels: Map<number, boolean>; unmatched: ListEntry[] } {
  const { addresses } = crawl;
  const direct = new Map<number, boolean>();
  const redirected = new Map<number, boolean>();
  const unmatched: ListEntry[] = [];
  for (const entry of entries) {
    const address = addresses.find(normalisedUrlOf(entry, crawl));
    const page = landingPage(crawl, address);
    if (page !== NONE) (addresses.page(address) === page ? direct : redirected).set(page, entry.inside);
    else if (landingPage(crawl.restrictedFrom ?? crawl, address) === NONE) unmatched.push(entry);
  }
  return { labels: new Map([...redirected, ...direct]), unmatched };
}

function landingPage({ addresses }: Crawl, address: number): number {
  return address === NONE ? NONE : addresses.page(addresses.landing(address));
}
