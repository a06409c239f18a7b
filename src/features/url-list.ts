import type { Resolver } from "./resolve.js";
import { Tally } from "./tally.js";

/** The distinct URLs that a page or stylesheet refers to, in order. */
export class UrlList {
  readonly tally = new Tally();

  constructor(private readonly resolver: Resolver) {}

  /** Adds a reference and returns its URL. One that is empty or only a fragment refers to nothing else. */
  add(reference: string | undefined): string | null {
    if (reference === undefined || this.tally.overflowed) return null;
    const trimmed = reference.trim();
    if (trimmed === "" || trimmed.startsWith("#")) return null;
    const url = this.resolver.resolve(reference);
    if (url !== null) this.tally.addDetached(url, 1);
    return url;
  }

  addAll(references: Iterable<string>): void {
    for (const reference of references) this.add(reference);
  }

  urls(): string[] {
    return [...this.tally.counts.keys()];
  }
}
