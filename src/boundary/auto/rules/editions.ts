import { countWhere, groupBy, most } from "../../../run/collections.js";
import { withoutWww } from "../../../url/folders.js";
import { entriesIn, hasMenu, isEstablished, lookAlike, type PageGroup } from "../groups/page-group.js";
import { BULK } from "../thresholds.js";
import { listEachOther, namesOneOwner, type Pair } from "./pair.js";

const LANGUAGE = "[a-z]{2}(?:[-_](?:[a-z]{2}|han[st]))?";
const VERSION = String.raw`v?\d+(?:\.[\dx]+)+|v\d+|latest|stable`;
/** A folder or a host's first label that could name a language or a country, such as `pt-br`; or a version's folder. */
const CODE = new RegExp(String.raw`(?<=/)(?:${LANGUAGE}|${VERSION})/|^${LANGUAGE}\.(?=[^/]+\.)`, "gi");

/** Whether the part is the whole's site in another language or version. */
export function isEdition(pair: Pair): boolean {
  const { layout, part, whole, inWhole } = pair;
  if (most(part.pages, (page) => layout.translations(page).some(inWhole))) return true;
  if (!lookAlike(part, whole)) return false;
  if (!differByCode(pair)) return languagesDiffer(pair) && isEstablished(part) && switchesPageByPage(pair);
  // A department at /it/ or cs.uni.example has such an address too, but not that language, nor nearly all the same pages.
  const speaksItsCode = ({ folder, home }: PageGroup): boolean => hasCode(folder.key, layout.language(home));
  if (languagesDiffer(pair) && (speaksItsCode(part) || speaksItsCode(whole))) return true;
  const shared = sharedPaths(pair);
  if (shared >= BULK && hasMenu(part) && eitherMenuLeads(pair)) return true;
  return shared > 1 / 2 && (switchesPageByPage(pair) || namesOneOwner(pair));
}

/** The switch between them leads only to a home page, as the link from one department to another does. */
export function seemsEdition(pair: Pair): boolean {
  const { part, whole } = pair;
  if (!lookAlike(part, whole)) return false;
  if (!differByCode(pair))
    return languagesDiffer(pair) && part.folder.host === whole.folder.host && listEachOther(pair);
  return (!isEstablished(part) || eitherMenuLeads(pair)) && sharedPaths(pair) > 1 / 2;
}

function languagesDiffer({ layout, part, whole }: Pair): boolean {
  const [ours, theirs] = [layout.language(part.home), layout.language(whole.home)];
  return ours !== undefined && theirs !== undefined && ours !== theirs;
}

function differByCode({ part, whole }: Pair): boolean {
  return part.folder.key !== whole.folder.key && withoutCodes(part.folder.key) === withoutCodes(whole.folder.key);
}

/** Whether most pages link to a page of the whole that no other page of the part does. */
function switchesPageByPage({ layout, part, inWhole }: Pair): boolean {
  const targets = part.pages.map((page) => [...layout.linksFrom(page).filter(inWhole)]);
  const links = groupBy(targets.flat(), (target) => target);
  return most(targets, (own) => own.some((target) => links.get(target)?.length === 1));
}

function withoutCodes(address: string): string {
  return withoutWww(address).replace(CODE, "");
}

function hasCode(folder: string, language: string | undefined): boolean {
  return (folder.match(CODE) ?? []).some((code) => code.toLowerCase().split(/[^a-z]/)[0] === language);
}

function eitherMenuLeads({ part, whole }: Pair): boolean {
  return entriesIn(part, whole) + entriesIn(whole, part) > 0;
}

/** The share of the part's pages that the whole has too, under another code. */
function sharedPaths({ layout: { addresses }, part, whole }: Pair): number {
  const paths = new Set(whole.pages.map((page) => withoutCodes(addresses[page])));
  return countWhere(part.pages, (page) => paths.has(withoutCodes(addresses[page]))) / part.pages.length;
}
