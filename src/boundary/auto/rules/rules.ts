import { isEdition, seemsEdition } from "./editions.js";
import * as inside from "./inside.js";
import * as links from "./links.js";
import * as neighbours from "./neighbours.js";
import type { Pair } from "./pair.js";

export interface Rule {
  readonly name: string;
  /** How likely the two groups then are to be one site. From a half up they are joined. */
  readonly likelihood: number;
  readonly applies: (pair: Pair) => boolean;
  /** It reads as the reason for one page, and after "3 pages:". */
  readonly reason: string;
}

/** Not even a seed on each side parts two groups that are so likely to be one site. */
export const CERTAIN = 0.98;

/** The first that applies to a pair of groups decides. `npm run accuracy -- --ablate` shows what each is worth. */
const TABLE: [Rule["name"], Rule["likelihood"], Rule["applies"], Rule["reason"]][] = [
  ["entrance", CERTAIN, links.isEntrance, "only a way into the site"],
  ["one account", CERTAIN, inside.inOneAccount, "in the same user's folder"],
  ["www", 0.95, inside.isWwwTwin, "in the site's folder, on the host with or without www"],
  ["edition", 0.9, isEdition, "the same site in another language or version"],
  ["likely edition", 0.6, seemsEdition, "likely the same site in another language or version"],
  ["main menu only", 0.95, inside.hasOnlyMainMenu, "with the site's menu and none of its own"],
  ["heap", 0.7, inside.inHeap, "in a loose heap of pages, with no template to set it apart"],
  ["account", 0.1, inside.isAccount, "in a user's own folder"],
  ["section folder", 0.85, inside.inSectionFolder, "in a folder named as a section"],
  ["section name", 0.85, neighbours.isNamedSection, "named as a section of the same site"],
  ["own home link", 0.3, inside.hasOwnHomeLink, "under one banner, but with a home link and a menu of its own"],
  ["second menu", 0.33, inside.hasSecondMenu, "under one banner, but with a longer menu of its own"],
  ["split menu", 0.8, neighbours.splitOneMenu, "with much of one menu that leads to both"],
  ["section host", 0.7, neighbours.isOnSectionHost, "on a host named as a section, with menus that lead both ways"],
  ["moved", 0.6, neighbours.hasMovedOut, "moved from an address in the site's folder"],
  ["crawled together", 0.6, neighbours.wereCrawledTogether, "the crawl's only other part, with menus both ways"],
  ["woven", 0.75, links.isWovenIn, "tied to the site page by page"],
  ["loose end", 0.85, links.isLooseEnd, "in a shared folder, and linked with this site more than any other"],
  ["fellow sections", 0.6, neighbours.areFellowSections, "with the site's logo, and a place in its menu"],
  ["shared folder", 0.1, links.isSiteBeside, "in the same folder, but with another name or menu"],
  ["listed section", 0.8, inside.isListedSection, "with the site's menu, and a place in it"],
  ["likely section", 0.6, inside.seemsSection, "likely a section, though it has a home page of its own"],
  ["under a lone page", 0.2, inside.isUnderLonePage, "a site of its own under a lone page"],
  ["subsite", 0.25, inside.isSubsite, "a site of its own, by its folder, menu and name or house style"],
  ["likely subsite", 0.4, inside.seemsSubsite, "likely a site of its own, by its folder and navigation"],
  ["own navigation", 0.6, inside.hasOwnNavigation, "with navigation of its own, but in the site's folder"],
  ["unlinked front", 0.4, inside.isUnlinkedFront, "a folder's front page that nothing on its host links to"],
  ["folder", 0.95, inside.isInside, "in the site's folder"],
  ["look-alike", 0.8, links.isUnlinkedLookAlike, "with the same name and template, on the same host"],
  ["bare stray", 0.6, links.isBareStray, "in no site's folder, with no template, and linked with this site"],
  ["stray", 0.4, links.isStray, "on the same host, with no clear sign of whose it is"],
  ["namesake", 0.45, neighbours.isOnlyNamesake, "the one other site with this template and nearly this name"],
  ["nameless neighbour", 0.4, neighbours.isNamelessNeighbour, "with no name of its own, and menus that lead both ways"],
  ["neighbour", 0.1, neighbours.isNeighbour, "a separate site, though one's menu leads to the other"],
];

export const RULES: readonly Rule[] = TABLE.map(([name, likelihood, applies, reason]) => ({
  name,
  likelihood,
  applies,
  reason,
}));
