import type { Tag } from "./markup/listener.js";

/** What the markup says of a place: nothing, that it is the main content, or that it is a header, footer or side bar. */
export const [UNMARKED, MAIN, MARGIN] = [0, 1, 2];

const MARGIN_ROLE = /^(?:navigation|complementary|contentinfo|banner|search)$/i;
/** An id, or a first class. A later one, as in `class="content right-sidebar"`, tells of the layout. */
const MARGIN_NAME =
  /^\s*(?:(?:site|page|main|left|right|top|global)[-_]?)?(?:side-?bar|footer|nav|navbar|navigation|breadcrumbs?)(?:\s|$)/i;
/** These are always closed, so a zone that they open ends. */
const CONTAINERS = new Set(["div", "section", "ul"]);

/** An open element that sets a zone, with how many of its name are open inside it. */
interface Element {
  name: string;
  zone: number;
  nested: number;
}

/** Follows a page's tags, and knows which zone the text between them is in. */
export class Zones {
  readonly #open: Element[] = [{ name: "", zone: UNMARKED, nested: 0 }];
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

/** An article's header, footer and notes are part of it. Only the main content ends a margin, such as one left open. */
function zoneOf(tag: Tag, around: Element): number | undefined {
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
