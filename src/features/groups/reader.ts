// groups/ makes a page's feature groups. A group is a named list of tokens, such as the words of the title.
//   reader.ts     What a reader of groups is given, and what it provides.
//   paper.ts      The groups of the 2010 paper, which the clustering methods use.
//   signs.ts      The groups that show `auto` which site a page belongs to.
//   passages.ts   The page's text as hashes, for `diff`.
//   selectors.ts  A user's own groups, by CSS selector.
import type { TokenCounter } from "../lists.js";
import type { Span } from "../markup/page-bytes.js";
import type { Listener } from "../markup/read-markup.js";
import type { CountWords } from "../words.js";

/** What a reader knows of the page being read, and where it puts its tokens. */
export interface PageContext {
  readonly url: string;
  /** Known by the time of the listener's `end`. */
  title(): string | null;
  /** A reference as an absolute URL without its fragment, or null where it names no document. */
  resolve(reference: Span | string): string | null;
  /** Where to count a group's tokens, or undefined if nobody asked for the group. Tokens may be cut from the page. */
  group(name: string): TokenCounter | undefined;
  /** Counts the words of a text, less stop words, and stemmed if that was asked for. */
  readonly countWords: CountWords;
}

/** Makes the tokens of one or more groups. It listens to a page only when one of them is asked for. */
export interface GroupReader {
  groups: readonly string[];
  listen(page: PageContext): Listener;
}
