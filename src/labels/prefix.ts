import { addressOf } from "../url/address.js";

/**
 * A URL, or the start of one, in the form of an address but with nothing cut or reordered.
 * `addressOf` alone would turn the prefix /chem/index.html into /chem/, and so widen it to the whole folder.
 */
export function spelledOut(url: string): string {
  const [, start, query] = /^([^?#]*)([^#]*)/.exec(url) as string[];
  const bare = start.replace(/^https?:\/\//i, "");
  if (!bare.includes("/")) return bare.toLowerCase() + (query && `/${query}`);
  const path = addressOf(`${start}~`).replace(/~$/, "");
  return query === "" ? path : path + addressOf(`http://host/${query}~`).replace(/^host\/|~$/g, "");
}

/** Looks values up by the prefixes of a text, in a time that does not grow with the number of prefixes. */
export function prefixLookup<Value>(byPrefix: ReadonlyMap<string, Value>): (texts: readonly string[]) => Value[] {
  const lengths = [...new Set([...byPrefix.keys()].map((prefix) => prefix.length))].sort((a, b) => b - a);
  return (texts) =>
    lengths.flatMap((length) =>
      texts.flatMap((text) => (length <= text.length ? (byPrefix.get(text.slice(0, length)) ?? []) : [])),
    );
}
