const PAGE_TYPES = ["text/html", "application/xhtml+xml"];

/** A crawler's own records, such as its log, have these schemes. */
const CRAWLER_URL = /^(urn|metadata):/i;

export type ContentKind = "page" | "stylesheet";

/** How a payload is to be parsed, if at all. */
export function contentKind(url: string, status: number, mime: string): ContentKind | undefined {
  if (status !== 200 || url === "" || CRAWLER_URL.test(url)) return undefined;
  if (PAGE_TYPES.includes(mime)) return "page";
  // Old servers send stylesheets as text/plain, and browsers in quirks mode take them.
  return mime === "text/css" || /^[^?]*\.css(\?|$)/i.test(url) ? "stylesheet" : undefined;
}
