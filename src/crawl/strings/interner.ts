import { packStrings, type StringTable } from "./table.js";

/** Numbers strings as they come. `finish` sorts them, and tells each one's final id. */
export class Interner {
  readonly #ids = new Map<string, number>();

  idOf(text: string): number {
    return this.#ids.get(text) ?? this.#add(text);
  }

  finish(): { table: StringTable; newIds: Uint32Array } {
    const sorted = [...this.#ids.keys()].sort();
    const newIds = new Uint32Array(sorted.length);
    sorted.forEach((text, rank) => (newIds[this.idOf(text)] = rank));
    return { table: packStrings(sorted), newIds };
  }

  #add(text: string): number {
    // A copy, since a slice of a page keeps the whole page alive. Half a surrogate pair becomes U+FFFD, as in a table.
    const copy = Buffer.from(text).toString();
    const id = (copy === text ? undefined : this.#ids.get(copy)) ?? this.#ids.size;
    this.#ids.set(copy, id);
    return id;
  }
}
