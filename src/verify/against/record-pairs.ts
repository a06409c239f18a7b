import { numbersWhere } from "../../run/collections.js";
import type { Arena, ReleasableArray } from "../arena.js";
import type { Where } from "../findings.js";
import type { RecordPlaces } from "../reading.js";

/** Records of the crawl that some archives hold, ascending. One that several files hold is listed for each. */
export interface CopiedRecords {
  records: Uint32Array;
  /** The place of the copy at an index of `records`. */
  whereOf(index: number): Where;
}

/** Pairs of a record of the crawl and its copy in an archive, in the order of the crawl. */
export class RecordPairs {
  #count = 0;
  readonly #records: ReleasableArray;
  readonly #copies: ReleasableArray;
  /** Chains the pairs of each archive, in half the memory that `PackedLists` would take. */
  readonly #nextInArchive: ReleasableArray;

  /** A copy is a row of `places`. */
  constructor(
    private readonly places: RecordPlaces,
    arena: Arena,
  ) {
    this.#records = arena.array(Uint32Array);
    this.#copies = arena.array(Uint32Array);
    this.#nextInArchive = arena.array(Uint32Array);
  }

  add(record: number, copy: number): void {
    this.#records.set(this.#count, record);
    this.#copies.set(this.#count++, copy);
  }

  all(): CopiedRecords {
    return this.#copiesOf(numbersWhere(0, this.#count, () => true));
  }

  /** The archives in the order of their first pairs. The copies of each are listed only when they are asked for. */
  byArchive(archiveOf: (file: string) => string): Map<string, () => CopiedRecords> {
    const lists = new Map<string, { first: number; last: number; length: number }>();
    for (let pair = 0; pair < this.#count; pair++) {
      const archive = archiveOf(this.places.fileOf(this.#copies.get(pair)));
      const list = lists.get(archive);
      if (list) {
        this.#nextInArchive.set(list.last, pair);
        list.last = pair;
        list.length++;
      } else lists.set(archive, { first: pair, last: pair, length: 1 });
    }
    return new Map(Array.from(lists, ([archive, { first, length }]) => [archive, () => this.#listFrom(first, length)]));
  }

  #listFrom(first: number, length: number): CopiedRecords {
    const pairs = new Uint32Array(length);
    for (let at = 0, pair = first; at < length; at++, pair = this.#nextInArchive.get(pair)) pairs[at] = pair;
    return this.#copiesOf(pairs);
  }

  #copiesOf(pairs: Uint32Array): CopiedRecords {
    return {
      records: pairs.map((pair) => this.#records.get(pair)),
      whereOf: (index) => this.places.whereOf(this.#copies.get(pairs[index])),
    };
  }
}
