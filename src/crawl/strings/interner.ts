/// <reference lib="es2024.string" />
import { detach } from "../../features/detach.js";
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
    // Half a surrogate pair becomes U+FFFD, as in a table.
    if (!text.isWellFormed()) return this.idOf(text.toWellFormed());
    const id = this.#ids.size;
    this.#ids.set(detach(text), id);
    return id;
  }
}
