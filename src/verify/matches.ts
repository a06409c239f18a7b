import { numbersWhere } from "../run/collections.js";
import type { Copies } from "./holdings.js";
import type { Places } from "./places.js";
import { type Column, type Tables } from "./tables.js";

/** Pairs of a record of the crawl and its copy in an archive, in the order of the crawl. */
export class Matches {
  #count = 0;
  readonly #records: Column;
  readonly #copies: Column;
  /** The next match of the same archive. */
  readonly #next: Column;

  /** A copy is a row of `places`. */
  constructor(
    private readonly places: Places,
    tables: Tables,
  ) {
    this.#records = tables.column(Uint32Array);
    this.#copies = tables.column(Uint32Array);
    this.#next = tables.column(Uint32Array);
  }

  add(record: number, copy: number): void {
    this.#records.set(this.#count, record);
    this.#copies.set(this.#count++, copy);
  }

  all(): Copies {
    return this.#copiesOf(numbersWhere(0, this.#count, () => true));
  }

  /** The archives in the order of their first matches. The copies of each are listed only when they are asked for. */
  byArchive(archiveOf: (file: string) => string): Map<string, () => Copies> {
    const lists = new Map<string, { first: number; last: number; length: number }>();
    for (let match = 0; match < this.#count; match++) {
      const archive = archiveOf(this.places.fileOf(this.#copies.get(match)));
      const list = lists.get(archive);
      if (list) {
        this.#next.set(list.last, match);
        list.last = match;
        list.length++;
      } else lists.set(archive, { first: match, last: match, length: 1 });
    }
    return new Map(Array.from(lists, ([archive, { first, length }]) => [archive, () => this.#listFrom(first, length)]));
  }

  #listFrom(first: number, length: number): Copies {
    const matches = new Uint32Array(length);
    for (let at = 0, match = first; at < length; at++, match = this.#next.get(match)) matches[at] = match;
    return this.#copiesOf(matches);
  }

  #copiesOf(matches: Uint32Array): Copies {
    return {
      records: matches.map((match) => this.#records.get(match)),
      whereOf: (index) => this.places.whereOf(this.#copies.get(matches[index])),
    };
  }
}
