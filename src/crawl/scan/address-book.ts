import { detach } from "../../features/detach.js";
import { addressOf } from "../../url/address.js";
import { HTTP_SPELLING, HTTPS_SPELLING } from "../part.js";
import type { Interner } from "../strings/interner.js";

/** Gives each URL the id of its address, working that out once for each spelling. */
export class AddressBook {
  readonly #idsByUrl = new Map<string, number>();
  /** By address id, the spelling that is preferred so far. Joining parts prefers the same one. */
  readonly #spellings: (number | string)[] = [];

  constructor(private readonly addresses: Interner) {}

  idOf(url: string): number {
    return this.#idsByUrl.get(url) ?? this.#add(detach(url));
  }

  spellings(urls: Interner): Int32Array {
    return Int32Array.from(this.#spellings, (spelling) =>
      typeof spelling === "string" ? urls.idOf(spelling) : spelling,
    );
  }

  #add(url: string): number {
    const address = addressOf(url);
    const id = this.addresses.idOf(address);
    this.#idsByUrl.set(url, id);
    const spelling = spellingOf(url, address);
    if (id === this.#spellings.length || isPreferred(spelling, this.#spellings[id])) this.#spellings[id] = spelling;
    return id;
  }
}

function spellingOf(url: string, address: string): number | string {
  if (!url.endsWith(address)) return url;
  const scheme = url.slice(0, url.length - address.length);
  return scheme === "https://" ? HTTPS_SPELLING : scheme === "http://" ? HTTP_SPELLING : url;
}

function isPreferred(a: number | string, b: number | string): boolean {
  return typeof a === typeof b ? a < b : typeof a === "number";
}
