import { groupOf } from "../../boundary/page-vectors.js";
import type { Crawl } from "../../crawl/crawl.js";
import { listAt } from "../../run/matrix.js";

export interface GroupSummary {
  name: string;
  /** Distinct tokens: the group's columns. */
  tokenCount: number;
  /** Pages that have any of them. */
  pageCount: number;
  /** Values that are not zero. */
  valueCount: number;
}

export function summariseGroup(crawl: Crawl, name: string): GroupSummary {
  const group = groupOf(crawl, name);
  const pageCount = crawl.pages.inCrawlOrder.filter((page) => listAt(group, page).length > 0).length;
  return { name, tokenCount: group.columns, pageCount, valueCount: group.ids.length };
}
