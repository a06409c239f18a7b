import { decodeHTML } from "entities/decode";
import type { Listener, Tag } from "./listener.js";
import { scanMarkup, type Tokens } from "./scanner.js";

/** Reads a page once for all its listeners. It builds no tree, so depth costs nothing. */
export function readMarkup(html: string, listeners: readonly Listener[]): void {
  scanMarkup(html, new Pass(html, listeners));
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
  private readonly opens;
  private readonly closes;
  private texts;
  private readonly writtens;
  private readonly raws;
  private hiddenDepth = 0;

  constructor(
    private readonly html: string,
    listeners: readonly Listener[],
  ) {
    this.opens = listeners.map(({ open }) => open).filter((hear) => hear !== undefined);
    this.closes = listeners.map(({ close }) => close).filter((hear) => hear !== undefined);
    this.texts = listeners.filter(({ text }) => text !== undefined);
    this.writtens = listeners.map(({ written }) => written).filter((hear) => hear !== undefined);
    this.raws = listeners.map(({ raw }) => raw).filter((hear) => hear !== undefined);
  }

  open(tag: Tag): void {
    if (hidesText(tag.name) && !tag.selfClosing) this.hiddenDepth++;
    for (const open of this.opens) open(tag);
  }

  close(name: string): void {
    if (this.hiddenDepth > 0 && hidesText(name)) this.hiddenDepth--;
    for (const close of this.closes) close(name);
  }

  text(start: number, end: number): void {
    if (this.hiddenDepth > 0) return;
    for (const hear of this.writtens) hear(this.html, start, end);
    if (this.texts.length === 0) return;
    const written = this.html.slice(start, end);
    const shown = written.includes("&") ? decodeHTML(written) : written;
    for (const listener of this.texts) {
      listener.text?.(shown);
      if (listener.hasHeardEnough?.()) this.texts = this.texts.filter((other) => other !== listener);
    }
  }

  raw(name: string, start: number, end: number): void {
    if (showsRawText(name)) this.text(start, end);
    for (const raw of this.raws) raw(name, this.html.slice(start, end));
  }
}
