import type { Crawl } from "../../../crawl/crawl.js";
import { counted } from "../../../run/wording.js";

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[]): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

/** One page by its URL, and more by their number and an example. */
export function someOf({ pages }: Crawl, count: number, example: number): string {
  return count === 1 ? pages.url(example) : `${counted(count, "page")}, such as ${pages.url(example)}`;
}
