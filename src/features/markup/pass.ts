import { decodeHTML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Listener } from "./listener.js";
import { nameAt, OpenTag } from "./tag.js";

/** What an element does to the text inside it: `raw` holds no markup, and `hidden` holds markup that is not shown. */
const CONTENT = new Map<string, "raw" | "hidden">([
  ["script", "raw"],
  ["style", "raw"],
  ["title", "raw"],
  ["iframe", "raw"],
  ["noembed", "raw"],
  ["noframes", "raw"],
  ["noscript", "hidden"],
  ["template", "hidden"],
]);

/** Reads a page once for all its listeners. It builds no tree, so depth costs nothing. */
export function readMarkup(html: string, listeners: readonly Listener[]): void {
  // Honouring `<script/>` keeps the rest of an XHTML page from being read as one long script.
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, new Pass(html, listeners));
  tokenizer.write(html);
  tokenizer.end();
  for (const listener of listeners) listener.end?.();
}

/** Turns the tokenizer's positions into the listeners' events. */
class Pass implements TokenizerCallbacks {
  private readonly tag: OpenTag;
  private readonly opens;
  private readonly closes;
  private readonly texts;
  private readonly raws;
  private rawElement: string | undefined;
  private hiddenDepth = 0;

  constructor(
    private readonly html: string,
    listeners: readonly Listener[],
  ) {
    this.tag = new OpenTag(html);
    this.opens = listeners.flatMap((listener) => listener.open ?? []);
    this.closes = listeners.flatMap((listener) => listener.close ?? []);
    this.texts = listeners.flatMap((listener) => listener.text ?? []);
    this.raws = listeners.flatMap((listener) => listener.raw ?? []);
  }

  onopentagname(start: number, end: number): void {
    this.tag.begin(start, end);
  }

  onattribname(start: number, end: number): void {
    this.tag.addAttribute(start, end);
  }

  onattribdata(start: number, end: number): void {
    this.tag.setValue(start, end);
  }

  onopentagend(): void {
    const content = CONTENT.get(this.tag.name);
    if (content === "raw") this.rawElement = this.tag.name;
    else if (content === "hidden") this.hiddenDepth++;
    this.open(false);
  }

  onselfclosingtag(): void {
    this.open(true);
  }

  onclosetag(start: number, end: number): void {
    const name = nameAt(this.html, start, end);
    this.rawElement = undefined;
    if (this.hiddenDepth > 0 && CONTENT.get(name) === "hidden") this.hiddenDepth--;
    for (const close of this.closes) close(name);
  }

  ontext(start: number, end: number): void {
    // The tokenizer gives a start of -1 for a page that is cut off inside a tag.
    if (start < 0) return;
    if (this.rawElement !== undefined) {
      for (const raw of this.raws) raw(this.rawElement, this.html.slice(start, end));
    } else if (this.texts.length > 0 && this.hiddenDepth === 0) {
      const written = this.html.slice(start, end);
      const shown = written.includes("&") ? decodeHTML(written) : written;
      for (const text of this.texts) text(shown);
    }
  }

  oncomment(start: number, end: number, endLength: number): void {
    for (const raw of this.raws) raw("!", this.html.slice(start, end - endLength));
  }

  private open(selfClosing: boolean): void {
    this.tag.selfClosing = selfClosing;
    for (const open of this.opens) open(this.tag);
  }

  readonly onattribend = ignore;
  readonly onattribentity = ignore;
  readonly ontextentity = ignore;
  readonly oncdata = ignore;
  readonly ondeclaration = ignore;
  readonly onprocessinginstruction = ignore;
  readonly onend = ignore;
}

function ignore(): void {
  // The tokenizer wants a callback for every event.
}
