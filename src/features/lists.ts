import { detach } from "../run/detach.js";
import type { Span } from "./markup/page-bytes.js";
import type { Resolver } from "./resolve.js";

/**
 * Distinct entries in one list of a page: its links, its assets, or the tokens of one group. Later ones are left out,
 * with a warning.
 */
export const MAX_LIST_ENTRIES = 200_000;

/** Characters in one such list, with the same effect: a long `<base>` makes every short link as long as itself. */
const MAX_LIST_CHARACTERS = 32_000_000;

/** Counts strings, in order of first appearance and within the limits on one list of a page. */
export class TokenCounter {
  readonly counts = new Map<string, number>();
  /** Whether a string has been left out. */
  overflowed = false;
  private characters = 0;

  /** Counts a token. It may be a substring of the page, so a new one is stored as a copy: see `detach`. */
  add(token: string): void {
    const count = this.counts.get(token);
    if (count === undefined) this.addNew(detach(token), 1);
    else this.counts.set(token, count + 1);
  }

  /** Like `addDetached`, but quicker, for a list whose counts nobody reads. */
  addOnce(token: string): void {
    const { size } = this.counts;
    if (this.isFull()) this.overflowed ||= !this.counts.has(token);
    else if (this.counts.set(token, 1).size > size) this.characters += token.length;
  }

  /** Counts a token that is known to be no substring of a page, and so needs no copy. */
  addDetached(token: string, times: number): void {
    const count = this.counts.get(token);
    if (count === undefined) this.addNew(token, times);
    else this.counts.set(token, count + times);
  }

  private addNew(token: string, times: number): void {
    if (this.isFull()) {
      this.overflowed = true;
    } else {
      this.counts.set(token, times);
      this.characters += token.length;
    }
  }

  private isFull(): boolean {
    return this.counts.size >= MAX_LIST_ENTRIES || this.characters >= MAX_LIST_CHARACTERS;
  }
}

/** The distinct URLs that a page or stylesheet refers to, in order. */
export class UrlList {
  readonly counter = new TokenCounter();

  /** `onOtherSpelling` is told of the other URLs under which a crawler may have stored a reference. */
  constructor(
    private readonly resolver: Resolver,
    private readonly onOtherSpelling?: (url: string) => void,
  ) {}

  /** Adds a reference and returns its URL. One that is empty or only a fragment refers to nothing else. */
  add(reference: Span | string | undefined): string | null {
    if (reference === undefined || this.counter.overflowed) return null;
    if (typeof reference === "string") return this.addText(reference);
    if (reference.startsWith("#")) return null;
    const url = this.resolver.resolveCached(reference);
    if (url === undefined) return this.addText(reference.text());
    this.counter.addOnce(url);
    return url;
  }

  private addText(reference: string): string | null {
    const trimmed = reference.trim();
    if (trimmed === "" || trimmed.startsWith("#")) return null;
    const url = this.resolver.resolve(reference);
    if (url === null) return null;
    this.counter.addOnce(url);
    for (const spelling of this.resolver.crawlerSpellings(trimmed)) {
      if (spelling !== url) this.onOtherSpelling?.(spelling);
    }
    return url;
  }

  addAll(references: Iterable<string>): void {
    for (const reference of references) this.add(reference);
  }

  urls(): string[] {
    return [...this.counter.counts.keys()];
  }
}
