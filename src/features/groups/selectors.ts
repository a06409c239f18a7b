import { load, type CheerioAPI } from "cheerio";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { UsageError } from "../../run/errors.js";
import { INLINE_ELEMENTS } from "../markup/zones.js";
import type { PageWarn } from "../page.js";
import type { PageContext } from "./reader.js";

/**
 * Depth of elements in a page that CSS selectors read, since building its tree takes time with the square of the
 * depth. A deeper page has empty selector groups, with a warning. Browsers stop nesting at half this depth.
 */
export const MAX_SELECTOR_DEPTH = 1024;

export type SelectorReader = (html: string, page: PageContext, warn: PageWarn) => void;

class TooDeepError extends Error {}

interface DomNode {
  type: string;
  name?: string;
  data?: string;
  children?: DomNode[];
}

/**
 * Makes the reader of a user's groups, given as pairs of name and CSS selector. A selected element with an `href` or
 * `src` gives its target, and any other gives the words of its text.
 */
export function createSelectorReader(selectors: readonly (readonly [string, string])[]): SelectorReader {
  for (const [name, selector] of selectors) checkSelector(name, selector);

  return (html, page, warn) => {
    const $ = parse(html);
    if ($ === undefined) {
      warn("page-too-deep", `Elements nest over ${MAX_SELECTOR_DEPTH} deep, so no CSS selector was applied.`);
      return;
    }
    for (const [name, selector] of selectors) countSelected($, selector, name, page);
  };
}

function checkSelector(name: string, selector: string): void {
  try {
    if (selector.trim() === "") throw new Error("it is empty");
    load("").root().find(selector);
  } catch (error) {
    const cause = (error as Error).message;
    throw new UsageError(`The group "${name}" needs a CSS selector such as "nav a", not "${selector}": ${cause}.`);
  }
}

/** Undefined if the page is nested too deep. */
function parse(html: string): CheerioAPI | undefined {
  let depth = 0;
  const treeAdapter = {
    ...adapter,
    onItemPush(): void {
      if (++depth > MAX_SELECTOR_DEPTH) throw new TooDeepError();
    },
    onItemPop: () => depth--,
  };
  try {
    return load(html, { treeAdapter });
  } catch (error) {
    if (error instanceof TooDeepError) return undefined;
    throw error;
  }
}

function countSelected($: CheerioAPI, selector: string, name: string, page: PageContext): void {
  const group = page.group(name);
  /** Elements whose words are counted already, because they lie inside one that was selected. */
  const counted = new Set<unknown>();
  for (const element of $.root().find(selector)) {
    const selected = $(element);
    const reference = selected.attr("href") ?? selected.attr("src");
    if (reference !== undefined) {
      const target = page.resolve(reference);
      if (target !== null) group?.add(target.toLowerCase());
    } else if (!counted.has(element)) {
      const inner = selected.find("*");
      for (const descendant of inner) counted.add(descendant);
      page.countWords(shownText(element), group);
    }
  }
}

function shownText(node: DomNode): string {
  if (node.type === "text") return node.data ?? "";
  if (node.type !== "tag" || node.name === "noscript") return "";
  const text = (node.children ?? []).map(shownText).join("");
  return INLINE_ELEMENTS.has(node.name ?? "") ? text : ` ${text} `;
}
