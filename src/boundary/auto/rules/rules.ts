// The rules that decide whether two groups are one site. Each is a row of the table below and a test on a `GroupPair`
// (pair.ts). The tests are in inside.ts, neighbours.ts, editions.ts and links.ts, and rulings.ts applies them.
//
// A new rule also needs a crawl in test/boundary/auto/kinds.ts that comes out wrong without it.
import { isEdition, seemsEdition } from "./editions.js";
import * as inside from "./inside.js";
import * as links from "./links.js";
import * as neighbours from "./neighbours.js";
import type { GroupPair } from "./pair.js";

export interface Rule {
  /** For `npm run accuracy -- --ablate`, which shows what each rule is worth. */
  readonly name: string;
  /** How likely the two groups then are to be one site. From a half up they are joined. */
  readonly likelihood: number;
  readonly applies: (pair: GroupPair) => boolean;
  /** Shown to the user. It must read as the reason for one page, and after "3 pages:". */
  readonly reason: string;
}

/** Groups that are this likely to be one site stay so, even with a seed in each. */
export const CERTAIN = 0.98;

/** The order matters: the first rule that applies to a pair decides. */
const TABLE: [Rule["name"], Rule["likelihood"], Rule["applies"], Rule["reason"]][] = [
  ["entrance", CERTAIN, links.isEntrance, "only a way into the site"],
  ["same user", CERTAIN, inside.inSameUserFolder, "in the same user's folder"],
  ["www", 0.95, inside.isWwwTwin, "in the site's folder, on the host with or without www"],
  ["edition", 0.9, isEdition, "the same site in another language or version"],
  ["likely edition", 0.6, seemsEdition, "likely the same site in another language or version"],
  ["main menu only", 0.95, inside.hasOnlyMainMenu, "with the site's menu and none of its own"],
  ["unstructured", 0.7, inside.isInUnstructuredDomain, "in a loose heap of pages, with no template to set it apart"],
  ["user folder", 0.1, inside.isUserFolder, "in a user's own folder"],
  ["section folder", 0.85, inside.inSectionFolder, "in a folder named as a section"],
  ["section name", 0.85, neighbours.isNamedSection, "named as a section of the same site"],
  ["own home link", 0.3, inside.wasSplitByHomeLink, "under one banner, but with a home link and a menu of its own"],
  ["second menu", 0.33, inside.wasSplitBySecondMenu, "under one banner, but with a longer menu of its own"],
  ["one menu", 0.8, neighbours.shareOneMenu, "with much of one menu that leads to both"],
  ["section host", 0.7, neighbours.isOnSectionHost, "on a host named as a section, with menus that lead both ways"],
  ["moved", 0.6, neighbours.hasMovedOut, "moved from an address in the site's folder"],
  ["crawled together", 0.6, neighbours.wereCrawledTogether, "the crawl's only other part, with menus both ways"],
  ["page by page", 0.75, links.isLinkedPageByPage, "tied to the site page by page"],
  ["odd page", 0.85, links.isOddPage, "in a shared folder, and linked with this site more than any other"],
  ["sibling sections", 0.6, neighbours.areSiblingSections, "with the site's logo, and a place in its menu"],
  ["shared folder", 0.1, links.isSiteBeside, "in the same folder, but with another name or menu"],
  ["listed section", 0.8, inside.isListedSection, "with the site's menu, and a place in it"],
  ["likely section", 0.6, inside.seemsSection, "likely a section, though it has a home page of its own"],
  ["under a lone page", 0.2, inside.isUnderLonePage, "a site of its own under a lone page"],
  ["subsite", 0.25, inside.isSubsite, "a site of its own, by its folder, menu and name or house style"],
  ["likely subsite", 0.4, inside.seemsSubsite, "likely a site of its own, by its folder and navigation"],
  ["own navigation", 0.6, inside.hasOwnNavigation, "with navigation of its own, but in the site's folder"],
  ["unlinked front", 0.4, inside.isUnlinkedFrontPage, "a folder's front page that nothing on its host links to"],
  ["folder", 0.95, inside.isInside, "in the site's folder"],
  ["look-alike", 0.8, links.isUnlinkedLookAlike, "with the same name and template, on the same host"],
  ["bare orphan", 0.6, links.isBareLinkedOrphan, "in no site's folder, with no template, and linked with this site"],
  ["orphan", 0.4, links.isLinkedOrphan, "on the same host, with no clear sign of whose it is"],
  ["namesake", 0.45, neighbours.isOnlyNearNamesake, "the one other site with this template and nearly this name"],
  ["nameless neighbour", 0.4, neighbours.isNamelessNeighbour, "with no name of its own, and menus that lead both ways"],
  ["neighbour", 0.1, neighbours.isNeighbour, "a separate site, though one's menu leads to the other"],
];

export const RULES: readonly Rule[] = TABLE.map(([name, likelihood, applies, reason]) => ({
  name,
  likelihood,
  applies,
  reason,
}));
