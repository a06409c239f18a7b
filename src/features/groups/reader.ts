import type { Listener } from "../markup/listener.js";
import type { Span } from "../markup/source.js";
import type { Tally } from "../tally.js";
import type { CountTerms } from "../words/terms.js";

/** What a reader knows of the page being read, and where it puts its tokens. */
export interface PageContext {
  readonly url: string;
  /** Known by the time of the listener's `end`. */
  title(): string | null;
  /** A reference as an absolute URL without its fragment, or null where it names no document. */
  resolve(reference: Span | string): string | null;
  /** Where to count a group's tokens, or undefined if nobody asked for the group. Tokens may be cut from the page. */
  group(name: string): Tally | undefined;
  /** Counts the words of a text, less stop words, and stemmed if that was asked for. */
  readonly countTerms: CountTerms;
}

/** Makes the tokens of one or more groups. It listens to a page only when one of them is asked for. */
export interface GroupReader {
  groups: readonly string[];
  listen(page: PageContext): Listener;
}
