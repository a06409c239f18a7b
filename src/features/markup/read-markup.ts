// markup/ reads a page's HTML in one pass, without building a tree or decoding more than is asked for.
//   read-markup.ts, tag.ts  The pass, and what its listeners are given.
//   tokenizer.ts            Splits the page into tags, text and comments, with name-reader.ts for the names.
//   page-bytes.ts           The page as bytes, and spans of those.
//   byte-cache.ts           Remembers results for spans that many pages repeat.
//   zones.ts                For listeners that read text: which part of the page it is in.
import { decodeHTML } from "entities/decode";
import { PageBytes, Span } from "./page-bytes.js";
import type { Tag } from "./tag.js";
import { tokenize, type TokenHandler } from "./tokenizer.js";

/** How often listeners are asked whether they are done. */
const TAGS_BETWEEN_DONE_CHECKS = 16;

/**
 * Is called with a page's markup in order. Tags come as they are written: none is implied, and they need not balance.
 * Leave out what you do not need, since text that nobody listens to is never decoded.
 */
export interface Listener {
  open?: (tag: Tag) => void;
  close?: (name: string) => void;
  /** A run of the text that a browser shows, with its entities decoded. */
  text?: (text: string) => void;
  /** The same run with its entities as they are written. */
  undecodedText?: (text: string) => void;
  /** The content, as written, of a comment (named "!") or of an element such as `title`, `style` or `script`. */
  raw?: (name: string, content: string) => void;
  /** The same content, not yet decoded. */
  rawSpan?: (name: string, content: Span) => void;
  /** Asked now and then. Once it is true, nothing more comes but `end`. */
  isDone?: () => boolean;
  end?: () => void;
}

/** Reads a page once for all its listeners. It builds no tree, so depth costs nothing. */
export function readMarkup(html: PageBytes | string, listeners: readonly Listener[]): void {
  const page = typeof html === "string" ? new PageBytes(Buffer.from(html)) : html;
  tokenize(page, new Dispatcher(page, listeners));
  for (const listener of listeners) listener.end?.();
}

/** Turns the tokenizer's positions into the listeners' events. */
class Dispatcher implements TokenHandler {
  private openHandlers: NonNullable<Listener["open"]>[] = [];
  private closeHandlers: NonNullable<Listener["close"]>[] = [];
  private textHandlers: NonNullable<Listener["text"]>[] = [];
  private undecodedTextHandlers: NonNullable<Listener["undecodedText"]>[] = [];
  private hiddenDepth = 0;
  private tagCount = 0;

  constructor(
    private readonly page: PageBytes,
    private listeners: readonly Listener[],
  ) {
    this.setListeners(listeners);
  }

  open(tag: Tag): void {
    if (hidesText(tag.name) && !tag.selfClosing) this.hiddenDepth++;
    const { openHandlers } = this;
    for (let at = 0; at < openHandlers.length; at++) openHandlers[at](tag);
    if (++this.tagCount % TAGS_BETWEEN_DONE_CHECKS === 0 && this.listeners.some(isDone)) {
      this.setListeners(this.listeners.filter((listener) => !isDone(listener)));
    }
  }

  close(name: string): void {
    if (this.hiddenDepth > 0 && hidesText(name)) this.hiddenDepth--;
    const { closeHandlers } = this;
    for (let at = 0; at < closeHandlers.length; at++) closeHandlers[at](name);
  }

  text(start: number, end: number): void {
    const isWanted = this.textHandlers.length + this.undecodedTextHandlers.length > 0;
    if (isWanted && this.hiddenDepth === 0) this.dispatchText(this.page.text(start, end));
  }

  raw(name: string, start: number, end: number): void {
    if (showsRawText(name)) this.text(start, end);
    const content = new Span(this.page, false).moveTo(start, end);
    for (const { raw, rawSpan } of this.listeners) {
      raw?.(name, content.text());
      rawSpan?.(name, content);
    }
  }

  private dispatchText(written: string): void {
    for (const handle of this.undecodedTextHandlers) handle(written);
    if (this.textHandlers.length === 0) return;
    const shown = written.includes("&") ? decodeHTML(written) : written;
    for (const handle of this.textHandlers) handle(shown);
  }

  private setListeners(listeners: readonly Listener[]): void {
    this.listeners = listeners;
    [this.openHandlers, this.closeHandlers, this.textHandlers, this.undecodedTextHandlers] = [[], [], [], []];
    for (const { open, close, text, undecodedText } of listeners) {
      if (open) this.openHandlers.push(open);
      if (close) this.closeHandlers.push(close);
      if (text) this.textHandlers.push(text);
      if (undecodedText) this.undecodedTextHandlers.push(undecodedText);
    }
  }
}

/** These hold markup that is not shown. */
function hidesText(name: string): boolean {
  return name === "noscript" || name === "template";
}

/** These hold no markup, but their text is shown. */
function showsRawText(name: string): boolean {
  return name === "textarea" || name === "xmp" || name === "plaintext";
}

function isDone(listener: Listener): boolean {
  return listener.isDone?.() ?? false;
}
