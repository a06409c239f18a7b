// A plain reference is one that `URL.parse` would not change, such as `../img/a.png`: no space, port or odd character.
// Most are plain, and joining them to their base as strings is far quicker than parsing.
import { detach } from "../run/detach.js";
import { MAX_URL_LENGTH } from "../url/address.js";

/** No user or port, nothing that could be an IP address, and no Punycode, which may be invalid. */
const ORIGIN = String.raw`https?://(?:(?!xn--)[a-z\d-]+\.)*(?!xn--)[a-z][a-z\d-]*`;
/** It needs no escape, and is no `.` or `..`, escaped or not. */
const SEGMENT = String.raw`(?!\.|%2[eE])[\w.~+,@=%!$&()*;-]*`;
const QUERY = String.raw`(?:\?[\w.~+,@=%!$&()*;:/?-]*)?`;

const PLAIN_URL = new RegExp(`^${ORIGIN}(?:/${SEGMENT})+${QUERY}$`);
const PLAIN_PATH = new RegExp(String.raw`^(?:/|\./|(?:\.\./)*)(?![/?]|$)${SEGMENT}(?:/${SEGMENT})*${QUERY}$`);

/** The folder that a URL lies in, with its scheme, or undefined if the URL is not plain. */
export function plainFolderOf(url: string): string | undefined {
  if (!PLAIN_URL.test(url)) return undefined;
  const query = url.indexOf("?");
  return url.slice(0, url.lastIndexOf("/", query < 0 ? url.length : query) + 1);
}

/** What `URL` gives as the `hostname`, or "" for what is no URL. */
export function hostnameIn(url: string): string {
  if (url.length > MAX_URL_LENGTH || !PLAIN_URL.test(url)) return URL.parse(url)?.hostname ?? "";
  const start = url.indexOf("//") + 2;
  return url.slice(start, url.indexOf("/", start));
}

/**
 * A plain reference as an absolute URL, already detached from its page. Any other gives undefined, and needs
 * `URL.parse`.
 */
export function resolvePlain(reference: string, folder: string | undefined): string | undefined {
  if (PLAIN_URL.test(reference)) return detach(reference);
  if (folder === undefined || !PLAIN_PATH.test(reference)) return undefined;
  const root = folder.indexOf("/", "https://".length);
  if (reference.startsWith("/")) return [folder.slice(0, root), reference].join("");
  let start = reference.startsWith("./") ? 2 : 0;
  let lastSlash = folder.length - 1;
  for (; reference.startsWith("../", start); start += 3) {
    if (lastSlash > root) lastSlash = folder.lastIndexOf("/", lastSlash - 1);
  }
  return [folder.slice(0, lastSlash + 1), reference.slice(start)].join("");
}
