import { featureGroupOf, pageVectors, type FeatureChoice } from "../boundary/page-vectors.js";
import type { Crawl } from "../crawl/crawl.js";
import { SitecarveError } from "../run/errors.js";
import { listAt, rowAt } from "../run/matrix.js";
import { counted } from "../run/wording.js";

/** A result holds at most this many values, about 200 MB as JSON. More are refused unless they go to a file. */
const MAX_RETURNED_VALUES = 5_000_000;

/** Nine digits are all that a 32-bit number holds. */
const DIGITS = 9;

/** What a column counts. */
export interface Term {
  group: string;
  token: string;
}

export interface PageVector {
  url: string;
  title: string | null;
  /** Positions in the vocabulary, ascending. */
  columns: number[];
  values: number[];
}

/** A crawl's vectors, with their pages in crawl order. */
export interface Vectors {
  readonly vocabulary: Term[];
  readonly pageCount: number;
  /** How many values are not zero. */
  readonly valueCount: number;
  pages(): Generator<PageVector>;
}

export interface GroupSummary {
  name: string;
  /** Distinct tokens: the group's columns. */
  tokenCount: number;
  /** Pages that have any of them. */
  pageCount: number;
  /** Values that are not zero. */
  valueCount: number;
}

export function vectorsOf(crawl: Crawl, choice: FeatureChoice): Vectors {
  const matrix = pageVectors(crawl, choice);
  return {
    vocabulary: choice.groups.flatMap((group) => {
      const counts = featureGroupOf(crawl, group);
      return Array.from({ length: counts.columns }, (_, column) => ({ group, token: counts.token(column) }));
    }),
    pageCount: crawl.pages.count,
    valueCount: matrix.ids.length,
    *pages() {
      for (const page of crawl.pages.inCrawlOrder) {
        const { ids, values } = rowAt(matrix, page);
        yield {
          url: crawl.pages.url(page),
          title: crawl.pages.title(page),
          columns: Array.from(ids),
          values: Array.from(values, (value) => (Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)))),
        };
      }
    },
  };
}

/** All the vectors at once, for a result that goes to no file. */
export function wholeVectors(vectors: Vectors): { vocabulary: Term[]; pages: PageVector[] } {
  if (vectors.valueCount > MAX_RETURNED_VALUES) {
    const message = `The vectors have ${counted(vectors.valueCount, "value")}, too many to hold. Write a file with -o.`;
    throw new SitecarveError("too-many-values", message);
  }
  return { vocabulary: vectors.vocabulary, pages: [...vectors.pages()] };
}

export function summariseGroup(crawl: Crawl, name: string): GroupSummary {
  const group = featureGroupOf(crawl, name);
  const pageCount = crawl.pages.inCrawlOrder.filter((page) => listAt(group, page).length > 0).length;
  return { name, tokenCount: group.columns, pageCount, valueCount: group.ids.length };
}
