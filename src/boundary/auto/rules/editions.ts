import { most } from "../../../run/collections.js";
import { withoutWww } from "../../../url/folders.js";
import { entriesIn, haveSameName, isEstablished, isNamed, lookAlike } from "../groups/page-group.js";
import type { Pair } from "./pair.js";

const CODE = "[a-z]{2}(?:[-_](?:[a-z]{2}|han[st]))?";
/** A folder, or the first label of a host, that could name a language or a country: `de`, `pt-br`, `zh_CN`. */
const LANGUAGE_CODE = new RegExp(String.raw`(?<=/)${CODE}/|^${CODE}\.(?=[^/]+\.)`, "gi");

/** Whether the part is the whole's site in another language. */
export function isEdition(pair: Pair): boolean {
  const { layout, part, whole, inWhole } = pair;
  // hreflang says so outright, and holds across domains.
  if (most(part.pages, (page) => layout.translations(page).some(inWhole))) return true;
  if (part.folder.domain !== whole.folder.domain || !lookAlike(part, whole)) return false;

  const switches = most(part.pages, (page) => layout.linksFrom(page).some(inWhole)) || entriesIn(whole, part) > 0;
  const [ours, theirs] = [part, whole].map(({ home }) => layout.language(home));
  const differ = ours !== undefined && theirs !== undefined && ours !== theirs;
  const [here, there] = [part.folder.key, whole.folder.key];
  if (here === there || withoutCodes(here) !== withoutCodes(there)) {
    // Sister organisations have languages of their own too, so without codes in the addresses it takes one host.
    return (
      differ && switches && isEstablished(part) && part.folder.host === whole.folder.host && pair.place !== "inside"
    );
  }
  // A department at /it/ or cs.uni.example has such an address too, but neither that language nor the same pages.
  if (differ && (hasCode(here, ours) || hasCode(there, theirs))) return true;
  return (switches || (isNamed(part) && haveSameName(part, whole)) || !isEstablished(part)) && sharesPaths(pair);
}

function withoutCodes(address: string): string {
  return withoutWww(address).replace(LANGUAGE_CODE, "");
}

function hasCode(folder: string, language: string): boolean {
  return folder.match(LANGUAGE_CODE)?.some((code) => code.toLowerCase().startsWith(language)) ?? false;
}

function sharesPaths({ layout: { addresses }, part, whole }: Pair): boolean {
  const paths = new Set(whole.pages.map((page) => withoutCodes(addresses[page])));
  return most(part.pages, (page) => paths.has(withoutCodes(addresses[page])));
}
