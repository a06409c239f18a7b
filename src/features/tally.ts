import { detach } from "./detach.js";
import { MAX_LIST_CHARACTERS, MAX_LIST_ENTRIES } from "./limits.js";

/** Counts strings, in order of first appearance and within the limits on one list of a page. */
export class Tally {
  readonly counts = new Map<string, number>();
  /** Whether a string has been left out. */
  overflowed = false;
  private characters = 0;

  /** Counts a token that may have been cut from the page. */
  add(token: string): void {
    this.addDetached(this.counts.has(token) ? token : detach(token), 1);
  }

  /** Counts a token that is known to hold no page alive, and stores that very string. */
  addDetached(token: string, times: number): void {
    const count = this.counts.get(token);
    if (count !== undefined) {
      this.counts.set(token, count + times);
    } else if (this.counts.size < MAX_LIST_ENTRIES && this.characters < MAX_LIST_CHARACTERS) {
      this.counts.set(token, times);
      this.characters += token.length;
    } else {
      this.overflowed = true;
    }
  }
}
