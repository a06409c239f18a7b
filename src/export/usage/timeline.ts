import type { Records } from "../../crawl/crawl.js";
import { countBelow, firstWhere } from "../../run/collections.js";

/** A browser-based crawler can date a page a little after the first of its files. */
const LEAD_MILLISECONDS = 1000;

/** A crawler has a few pages open at once. */
const LIKELY_PAGES = 4;

export interface TimelineOptions {
  /** For how many milliseconds a page can go on loading files. */
  loadingTime: number;
  /** Where all the pages have one date, as in a converted archive, the order of the records tells the time. */
  trustsOrder: boolean;
}

/** Matches files to the pages that were being captured around them. It is given records, and answers in addresses. */
export class Timeline {
  /** Addresses, in order of time. */
  readonly files: Uint32Array;
  readonly #pages: Uint32Array;
  /** For each file, positions in `#pages`: the last before it, and the first and last that may have loaded it. */
  readonly #spans: Record<"latest" | "first" | "last", Uint32Array>;

  /** `pages` must not be empty. */
  constructor(records: Records, pages: number[], files: number[], { loadingTime, trustsOrder }: TimelineOptions) {
    const byOrder = trustsOrder && pages.every((page) => records.date(page) === records.date(pages[0]));
    const byTime = (a: number, b: number): number => (byOrder ? 0 : records.date(a) - records.date(b)) || a - b;
    const [sortedPages, sortedFiles] = [pages, files].map((some) => Uint32Array.from(some).sort(byTime));
    const firstFrom = (date: number): number =>
      firstWhere(0, sortedPages.length, (at) => records.date(sortedPages[at]) >= date);
    const latest = sortedFiles.map((file) =>
      Math.max(0, firstWhere(0, sortedPages.length, (at) => byTime(sortedPages[at], file) > 0) - 1),
    );
    const dateAt = (at: number): number => records.date(sortedPages[latest[at]]);
    // Dates often have only whole seconds, so pages of one date count alike.
    const first = sortedFiles.map((file, at) => firstFrom(Math.min(dateAt(at), records.date(file) - loadingTime)));
    const last = sortedFiles.map(
      (file, at) => firstFrom(Math.max(dateAt(at), records.date(file) + LEAD_MILLISECONDS) + 1) - 1,
    );
    this.#spans = byOrder ? { latest, first: latest, last: latest } : { latest, first, last };
    [this.#pages, this.files] = [sortedPages, sortedFiles].map((some) => some.map((record) => records.address(record)));
  }

  /** Each page, with the run of `files` that it may have loaded. */
  *runsByPage(): Generator<[page: number, start: number, end: number]> {
    const { first, last } = this.#spans;
    for (const [position, page] of this.#pages.entries()) {
      // Both ends of the spans only move forward, so each page's files are one run.
      const start = countBelow(last, position);
      const end = firstWhere(start, first.length, (at) => first[at] > position);
      if (start < end) yield [page, start, end];
    }
  }

  /** Each file, with the last few of those pages before it, the latest first. */
  *likeliestPages(): Generator<[file: number, pages: Uint32Array]> {
    const { first, latest } = this.#spans;
    for (const [at, file] of this.files.entries()) {
      yield [file, this.#pages.slice(Math.max(first[at], latest[at] + 1 - LIKELY_PAGES), latest[at] + 1).reverse()];
    }
  }
}
