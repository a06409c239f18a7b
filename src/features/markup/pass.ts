import { decodeHTML } from "entities/decode";
import type { Listener, Tag } from "./listener.js";
import { scanMarkup, type Tokens } from "./scanner.js";
import { Source, Span } from "./source.js";

/** How often listeners are asked whether they have heard enough. */
const TAGS_BETWEEN_ASKING = 16;

/** Reads a page once for all its listeners. It builds no tree, so depth costs nothing. */
export function readMarkup(html: Source | string, listeners: readonly Listener[]): void {
  const source = typeof html === "string" ? new Source(Buffer.from(html)) : html;
  scanMarkup(source, new Pass(source, listeners));
  for (const listener of listeners) listener.end?.();
}

/** These hold markup that is not shown. */
function hidesText(name: string): boolean {
  return name === "noscript" || name === "template";
}

/** These hold no markup, but their text is shown. */
function showsRawText(name: string): boolean {
  return name === "textarea" || name === "xmp" || name === "plaintext";
}

/** Turns the scanner's positions into the listeners' events. */
class Pass implements Tokens {
  private opens: NonNullable<Listener["open"]>[] = [];
  private closes: NonNullable<Listener["close"]>[] = [];
  private texts: NonNullable<Listener["text"]>[] = [];
  private writtens: NonNullable<Listener["written"]>[] = [];
  private hiddenDepth = 0;
  private tags = 0;

  constructor(
    private readonly source: Source,
    private listeners: readonly Listener[],
  ) {
    this.enlist(listeners);
  }

  open(tag: Tag): void {
    if (hidesText(tag.name) && !tag.selfClosing) this.hiddenDepth++;
    const { opens } = this;
    for (let at = 0; at < opens.length; at++) opens[at](tag);
    if (++this.tags % TAGS_BETWEEN_ASKING === 0 && this.listeners.some(hasHeardEnough)) {
      this.enlist(this.listeners.filter((listener) => !hasHeardEnough(listener)));
    }
  }

  close(name: string): void {
    if (this.hiddenDepth > 0 && hidesText(name)) this.hiddenDepth--;
    const { closes } = this;
    for (let at = 0; at < closes.length; at++) closes[at](name);
  }

  text(start: number, end: number): void {
    if (this.hiddenDepth === 0 && this.texts.length + this.writtens.length > 0) this.tell(this.source.text(start, end));
  }

  raw(name: string, start: number, end: number): void {
    if (showsRawText(name)) this.text(start, end);
    const content = new Span(this.source, false).moveTo(start, end);
    for (const { raw, rawSpan } of this.listeners) {
      raw?.(name, content.text());
      rawSpan?.(name, content);
    }
  }

  private tell(written: string): void {
    for (const hear of this.writtens) hear(written);
    if (this.texts.length === 0) return;
    const shown = written.includes("&") ? decodeHTML(written) : written;
    for (const hear of this.texts) hear(shown);
  }

  private enlist(listeners: readonly Listener[]): void {
    this.listeners = listeners;
    [this.opens, this.closes, this.texts, this.writtens] = [[], [], [], []];
    for (const { open, close, text, written } of listeners) {
      if (open) this.opens.push(open);
      if (close) this.closes.push(close);
      if (text) this.texts.push(text);
      if (written) this.writtens.push(written);
    }
  }
}

function hasHeardEnough(listener: Listener): boolean {
  return listener.hasHeardEnough?.() ?? false;
}
