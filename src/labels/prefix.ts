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
