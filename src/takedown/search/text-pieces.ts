// The text of a page or file that is taken down, in the pieces that a copy would have.
import { TITLE_SEPARATOR } from "../../features/groups/passages.js";
import { readMarkup, type Listener } from "../../features/markup/read-markup.js";
import type { Tag } from "../../features/markup/tag.js";
import { INLINE_ELEMENTS, MAIN, MARGIN, UNMARKED, Zones } from "../../features/markup/zones.js";
import type { Content } from "../content.js";
import { FINGERPRINT_LENGTH } from "./fingerprints.js";
import { unescaped } from "./normalise.js";

/** A paragraph, a cell or a description; or a title or an address, which every link to the page repeats. */
export interface TextPiece {
  text: string;
  kind: "passage" | "title" | "address";
  /** MAIN, MARGIN or UNMARKED. Text in a margin is never enough for a copy. */
  zone: number;
  /** Where the heading above it links to, as a listing's headings do to its posts. */
  headingLink?: string | undefined;
}

const DESCRIPTION = /^(?:\w+:)?description$/i;
const INNER_MARGIN = /^(?:form|footer)$/;
const CELL = /^(?:t[dhr]|d[dt])$/;
const HEADING = /^h[1-6]$/;

/** The titles come first: the parts of `<title>`, and each `<h1>`. */
export function textPiecesOf({ mime, text: bytes }: Content): TextPiece[] {
  const text = bytes?.toString() ?? "";
  if (mime.includes("html") || /^\s*<(?:!doctype html|html)/i.test(text)) {
    const reader = new PieceReader();
    readMarkup(text, [reader]);
    return [...reader.titles, ...reader.passages];
  }
  return proseIn(text, mime === "text/plain" ? "\n" : undefined).map((piece) => ({
    text: piece,
    kind: "passage",
    zone: UNMARKED,
  }));
}

/** The strings of JSON, the elements of XML, or the lines of plain text. What has no spaces is a key, a date or a URL. */
function proseIn(text: string, separator: string | RegExp = /["\n]|<[^<>]*>/): string[] {
  return unescaped(text)
    .split(separator)
    .filter((piece) => /\S\s+\S|[\u3000-\uffff]/.test(piece));
}

/** Cuts HTML into pieces. A paragraph that is all link is another page's title, and is left out. */
class PieceReader implements Listener {
  readonly titles: TextPiece[] = [];
  readonly passages: TextPiece[] = [];
  readonly #zones = new Zones();
  /** The element that the passage being read began with. */
  #element = "";
  #text = "";
  #isAllLink = true;
  #inJson = false;
  /** The target of the link that is open, and that of the last link with text. */
  #link: string | undefined;
  #lastLink: string | undefined;
  #headingLink: string | undefined;
  /**
   * The open `<form>`s and `<footer>`s in the main content, where they hold the comments and the date. A form elsewhere
   * is no margin, since ASP.NET puts one around the whole page.
   */
  #openMargins = 0;

  readonly open = (tag: Tag): void => {
    const { name } = tag;
    // An e-mail address or a telephone number is the page's own text, and so is a heading that links to itself.
    if (name === "a") this.#link = /^\s*(?!mailto:|tel:|#)\S[^]*/i.exec(tag.attribute("href") ?? "")?.[0];
    if (this.#continuesThrough(name)) return;
    this.end();
    this.#element = name;
    if (INNER_MARGIN.test(name) && this.#zones.current === MAIN) this.#openMargins++;
    if (!tag.selfClosing) this.#zones.enter(tag);
    if (name === "img") this.#add(tag.attribute("alt"), this.#link === undefined ? this.#zone() : MARGIN);
    this.#inJson = name === "script" && /json/i.test(tag.attribute("type") ?? "");
    if (name === "meta" && DESCRIPTION.test(tag.attribute("name") ?? tag.attribute("property") ?? ""))
      this.#add(tag.attribute("content"));
  };

  readonly close = (name: string): void => {
    if (name === "a") this.#link = undefined;
    if (this.#continuesThrough(name)) return;
    this.end();
    if (INNER_MARGIN.test(name) && this.#openMargins > 0) this.#openMargins--;
    this.#zones.leave(name);
  };

  readonly text = (run: string): void => {
    // A textarea holds the code for embedding the page, or a form's example.
    if (this.#element === "textarea") return;
    this.#text += run;
    if (!/[\p{L}\p{N}]/u.test(run)) return;
    this.#isAllLink &&= this.#link !== undefined;
    this.#lastLink = this.#link;
  };

  readonly raw = (name: string, content: string): void => {
    // A page's JSON also has the teasers of other pages, so it counts no more than a margin.
    if (name === "script" && this.#inJson) for (const text of proseIn(content)) this.#add(text, MARGIN);
    if (name !== "title") return;
    for (const text of unescaped(content).split(TITLE_SEPARATOR))
      this.titles.push({ text, kind: "title", zone: MARGIN });
  };

  /** Ends the passage being read. */
  readonly end = (): void => {
    if (HEADING.test(this.#element)) this.#headingLink = this.#isAllLink ? this.#lastLink : undefined;
    if (this.#element === "h1") this.titles.push({ text: this.#text, kind: "title", zone: this.#zone() });
    // A table of contents repeats the headings, so they count no more than a margin.
    else if (!this.#isAllLink) this.#add(this.#text, HEADING.test(this.#element) ? MARGIN : this.#zone());
    [this.#element, this.#text, this.#isAllLink, this.#lastLink] = ["", "", true, undefined];
  };

  /**
   * Whether a passage goes on past a tag. Short cells are joined, since a date of birth or a telephone number is too
   * short to look for alone.
   */
  #continuesThrough(name: string): boolean {
    const isGap = name === "br" || (CELL.test(name) && this.#text.trim().length < FINGERPRINT_LENGTH);
    if (isGap) this.#text += " ";
    return isGap || INLINE_ELEMENTS.has(name);
  }

  #add(text: string | undefined, zone = this.#zone()): void {
    if (text) this.passages.push({ text, kind: "passage", zone, headingLink: this.#headingLink });
  }

  #zone(): number {
    return this.#openMargins > 0 ? MARGIN : this.#zones.current;
  }
}
