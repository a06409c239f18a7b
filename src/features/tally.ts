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
    const count = this.counts.get(token);
    if (count === undefined) this.addNew(detach(token), 1);
    else this.counts.set(token, count + 1);
  }

  /** As `addDetached`, for a list whose counts nobody reads. */
  addOnce(token: string): void {
    const { size } = this.counts;
    if (this.isFull()) this.overflowed ||= !this.counts.has(token);
    else if (this.counts.set(token, 1).size > size) this.characters += token.length;
  }

  /** Counts a token that is known to hold no page alive, and stores that very string. */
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
