import type { Span } from "./source.js";

/** An opening tag. The pass reuses the object, so it holds only during the call that it is given to. */
export interface Tag {
  /** In lower case, as are the attributes' names. */
  readonly name: string;
  readonly selfClosing: boolean;
  readonly attributeCount: number;
  attributeName(position: number): string;
  attributeSpan(position: number): Span;
  /** The value of the first attribute of this name, with its entities decoded, and "" for an attribute without one. */
  attribute(name: string): string | undefined;
  /** The same value, not yet decoded. */
  span(name: string): Span | undefined;
  /** The markup after it, up to and with the `<` of the next closing tag. */
  markupAfter(mostBytes: number): string;
}

/**
 * Hears a page's markup in order. Tags come as they are written: none is implied, and they need not balance.
 * Leave out what you do not need, since text that nobody hears is never cut out or decoded.
 */
export interface Listener {
  open?: (tag: Tag) => void;
  close?: (name: string) => void;
  /** A run of the text that a browser shows, with its entities decoded. */
  text?: (text: string) => void;
  /** The same run with its entities as they are written. */
  written?: (text: string) => void;
  /** The content, as written, of a comment (named "!") or of an element such as `title`, `style` or `script`. */
  raw?: (name: string, content: string) => void;
  /** The same content, not yet decoded. */
  rawSpan?: (name: string, content: Span) => void;
  /** Asked now and then. Once it is true, nothing more comes but `end`. */
  hasHeardEnough?: () => boolean;
  end?: () => void;
}
