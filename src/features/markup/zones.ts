import type { Tag } from "./tag.js";

/** Elements that a word can run through, as in `<b>W</b>ord`. Every other tag ends a word. */
export const INLINE_ELEMENTS = new Set(
  `a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr s samp small span strike strong sub
   sup time tt u var wbr`.split(/\s+/),
);

/**
 * The zones of a page: the main content, the margins (a header, footer, menu or side bar), and what the markup does not
 * mark as either.
 */
export const [UNMARKED, MAIN, MARGIN] = [0, 1, 2];

const MARGIN_ROLE = /^(?:navigation|complementary|contentinfo|banner|search)$/i;
/**
 * Matches an id, or a first class. A later class, as in `class="content right-sidebar"`, describes what is around the
 * element.
 */
const MARGIN_NAME =
  /^\s*(?:(?:site|page|main|left|right|top|global)[-_]?)?(?:side-?bar|footer|nav|navbar|navigation|breadcrumbs?)(?:\s|$)/i;
/** These are always closed, so a zone that they open ends. */
const CONTAINERS = new Set(["div", "section", "ul"]);

/** An open element that sets a zone, with how many of its name are open inside it. */
interface OpenElement {
  name: string;
  zone: number;
  nested: number;
}

/** Follows a page's tags, and knows which zone the text between them is in. */
export class Zones {
  readonly #open: OpenElement[] = [{ name: "", zone: UNMARKED, nested: 0 }];
  #inner = this.#open[0];

  get current(): number {
    return this.#inner.zone;
  }

  /** Returns the zone that the tag opens, if any. */
  enter(tag: Tag): number | undefined {
    const zone = zoneOf(tag, this.#inner);
    if (zone !== undefined) this.#open.push((this.#inner = { name: tag.name, zone, nested: 0 }));
    else if (tag.name === this.#inner.name) this.#inner.nested++;
    return zone;
  }

  /** True if the closing tag ends a zone. */
  leave(name: string): boolean {
    if (name !== this.#inner.name || this.#inner.nested-- > 0) return false;
    this.#open.pop();
    this.#inner = this.#open[this.#open.length - 1];
    return true;
  }
}

/**
 * The zone that a tag opens, if any. An article's own header, footer and notes are part of it. Inside a margin only the
 * main content opens a zone, which rescues a page whose `<nav>` is never closed.
 */
function zoneOf(tag: Tag, around: OpenElement): number | undefined {
  const { name } = tag;
  const isContainer = tag.attributeCount > 0 && CONTAINERS.has(name);
  const role = isContainer ? tag.attribute("role") : undefined;
  if (name === "main" || role === "main") return MAIN;
  if (around.zone === MARGIN) return undefined;
  if (name === "article") return MAIN;
  if (name === "nav") return MARGIN;
  if (name === "aside") return around.name === "article" ? undefined : MARGIN;
  if (name === "header" || name === "footer") return around.zone === MAIN ? undefined : MARGIN;
  if (role !== undefined) return MARGIN_ROLE.test(role) ? MARGIN : undefined;
  const isNamed =
    isContainer && (MARGIN_NAME.test(tag.attribute("class") ?? "") || MARGIN_NAME.test(tag.attribute("id") ?? ""));
  return isNamed ? MARGIN : undefined;
}
