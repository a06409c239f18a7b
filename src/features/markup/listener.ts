/** An opening tag. The pass reuses the object, so it holds only during the call that it is given to. */
export interface Tag {
  /** In lower case, as are the attributes' names. */
  readonly name: string;
  readonly selfClosing: boolean;
  readonly attributeCount: number;
  attributeName(position: number): string;
  /** The value with its entities decoded, and "" for an attribute without one. */
  attributeValue(position: number): string;
  /** The value of the first attribute of this name. */
  attribute(name: string): string | undefined;
  /** Whether the markup after it starts with a match of a sticky pattern. */
  isFollowedBy(pattern: RegExp): boolean;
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
  /** Asked after each run of text. Once it is true, no more text comes. */
  hasHeardEnough?: () => boolean;
  /** The same run as a place in the page, for a listener that would rather not have it cut out and decoded. */
  written?: (html: string, start: number, end: number) => void;
  /** The content, as written, of a comment (named "!") or of an element such as `title`, `style` or `script`. */
  raw?: (name: string, content: string) => void;
  end?: () => void;
}
