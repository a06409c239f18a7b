import type { Span } from "./markup/source.js";
import type { Resolver } from "./resolve.js";
import { Tally } from "./tally.js";

/** The distinct URLs that a page or stylesheet refers to, in order. */
export class UrlList {
  readonly tally = new Tally();

  /** `onSpelling` is told of the other URLs under which a crawler may have stored a reference. */
  constructor(
    private readonly resolver: Resolver,
    private readonly onSpelling?: (url: string) => void,
  ) {}

  /** Adds a reference and returns its URL. One that is empty or only a fragment refers to nothing else. */
  add(reference: Span | string | undefined): string | null {
    if (reference === undefined || this.tally.overflowed) return null;
    if (typeof reference === "string") return this.addText(reference);
    if (reference.startsWith("#")) return null;
    const url = this.resolver.resolveShared(reference);
    if (url === undefined) return this.addText(reference.text());
    this.tally.addOnce(url);
    return url;
  }

  private addText(reference: string): string | null {
    const trimmed = reference.trim();
    if (trimmed === "" || trimmed.startsWith("#")) return null;
    const url = this.resolver.resolve(reference);
    if (url === null) return null;
    this.tally.addOnce(url);
    for (const spelling of this.resolver.crawlerSpellings(trimmed)) if (spelling !== url) this.onSpelling?.(spelling);
    return url;
  }

  addAll(references: Iterable<string>): void {
    for (const reference of references) this.add(reference);
  }

  urls(): string[] {
    return [...this.tally.counts.keys()];
  }
}
