import { MAX_LIST_CHARACTERS, MAX_LIST_ENTRIES } from "./limits.js";

/** Counts strings, in order of first appearance and within the limits on one list of a page. */
export class Tally {
  readonly counts = new Map<string, number>();
  /** Whether a string has been left out. */
  overflowed = false;
  private characters = 0;

  /** @param keep Gives the copy of a new string that is stored. */
  constructor(private readonly keep: (token: string) => string = (token) => token) {}

  add(token: string, times = 1): void {
    const count = this.counts.get(token);
    if (count !== undefined) {
      this.counts.set(token, count + times);
    } else if (this.counts.size < MAX_LIST_ENTRIES && this.characters < MAX_LIST_CHARACTERS) {
      this.counts.set(this.keep(token), times);
      this.characters += token.length;
    } else {
      this.overflowed = true;
    }
  }
}
