// The rules for editions: one site in several languages or versions, as at `/en/` and `/de/`, or `/1.0/` and
// `/latest/`.
import { countWhere, groupBy, most } from "../../../run/collections.js";
import { withoutWww } from "../../../url/address.js";
import { hasMenu, hasSeveralPages, lookAlike, menuLeadsTo, type PageGroup } from "../groups/page-group.js";
import { NEARLY_ALL } from "../thresholds.js";
import { listEachOther, namesSameOwner, type GroupPair } from "./pair.js";

const LANGUAGE = "[a-z]{2}(?:[-_](?:[a-z]{2}|han[st]))?";
const VERSION = String.raw`v?\d+(?:\.[\dx]+)+|v\d+|latest|stable`;
/**
 * What may mark an edition in an address: a folder such as `/pt-br/` or `/v2/`, or a host's first label such as `de.`.
 */
const CODE = new RegExp(String.raw`(?<=/)(?:${LANGUAGE}|${VERSION})/|^${LANGUAGE}\.(?=[^/]+\.)`, "gi");

/**
 * The part names the whole's pages as its translations, by `hreflang`. Or it has the same template, and its language,
 * addresses and links show it.
 */
export function isEdition(pair: GroupPair): boolean {
  const { structure, part, whole, inWhole } = pair;
  if (most(part.pages, (page) => structure.translations(page).some(inWhole))) return true;
  if (!lookAlike(part, whole)) return false;
  if (!differByCode(pair)) return languagesDiffer(pair) && hasSeveralPages(part) && switchesPageByPage(pair);
  // /it/ may be the IT department and not Italian. But then it is not in that language, and has other pages.
  const codeIsItsLanguage = ({ folder, home }: PageGroup): boolean => hasCode(folder.key, structure.language(home));
  if (languagesDiffer(pair) && (codeIsItsLanguage(part) || codeIsItsLanguage(whole))) return true;
  const shared = sharedPathShare(pair);
  if (shared >= NEARLY_ALL && hasMenu(part) && eitherMenuLeads(pair)) return true;
  return shared > 1 / 2 && (switchesPageByPage(pair) || namesSameOwner(pair));
}

/**
 * `/english/` and `/deutsch/` list each other; or `club.example` and `ru.club.example` have mostly the same paths. No
 * page need link to its own translation, so they could also be two departments.
 */
export function seemsEdition(pair: GroupPair): boolean {
  const { part, whole } = pair;
  if (!lookAlike(part, whole)) return false;
  if (!differByCode(pair))
    return languagesDiffer(pair) && part.folder.host === whole.folder.host && listEachOther(pair);
  return (!hasSeveralPages(part) || eitherMenuLeads(pair)) && sharedPathShare(pair) > 1 / 2;
}

function languagesDiffer({ structure, part, whole }: GroupPair): boolean {
  const [ours, theirs] = [structure.language(part.home), structure.language(whole.home)];
  return ours !== undefined && theirs !== undefined && ours !== theirs;
}

/** Whether their folders are the same but for a code, as `/docs/en/` and `/docs/de/` are. */
function differByCode({ part, whole }: GroupPair): boolean {
  return part.folder.key !== whole.folder.key && withoutCodes(part.folder.key) === withoutCodes(whole.folder.key);
}

/** Whether most pages have a language switch: a link to a page of the whole that no other page of the part links to. */
function switchesPageByPage({ structure, part, inWhole }: GroupPair): boolean {
  const targets = part.pages.map((page) => [...structure.linksFrom(page).filter(inWhole)]);
  const links = groupBy(targets.flat(), (target) => target);
  return most(targets, (own) => own.some((target) => links.get(target)?.length === 1));
}

function withoutCodes(address: string): string {
  return withoutWww(address).replace(CODE, "");
}

function hasCode(folder: string, language: string | undefined): boolean {
  return (folder.match(CODE) ?? []).some((code) => code.toLowerCase().split(/[^a-z]/)[0] === language);
}

function eitherMenuLeads({ part, whole }: GroupPair): boolean {
  return menuLeadsTo(part, whole) || menuLeadsTo(whole, part);
}

/** The share of the part's pages that the whole has too, under another code. */
function sharedPathShare({ structure: { addresses }, part, whole }: GroupPair): number {
  const paths = new Set(whole.pages.map((page) => withoutCodes(addresses[page])));
  return countWhere(part.pages, (page) => paths.has(withoutCodes(addresses[page]))) / part.pages.length;
}
