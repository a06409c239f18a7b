import { firstWhere } from "../../../run/collections.js";
import { addressOf } from "../../../url/address.js";
import { domainOf } from "../../../url/domain.js";
import { hostOf } from "../../../url/folders.js";
import { most } from "../collections.js";
import { holds, pagesUnder, sizeOf } from "../survey/folders.js";
import { hasIndex } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import type { Core } from "./core.js";
import type { Rulings } from "./grounds.js";

/** Whether a seed redirects to an inner page of another owner's site, as to a profile or a shop on a platform. */
export function landsOnPlatform(survey: Survey, core: Core, seed: number, seedUrl: string): boolean {
  const asked = addressOf(seedUrl);
  if (domainOf(hostOf(asked)) === survey.folders[seed].domain || core.root.account) return false;
  // A site that moves house keeps the names of its pages.
  const path = asked.slice(asked.indexOf("/"));
  return !(path !== "/" && survey.addresses[seed].endsWith(path)) && !isFrontPage(survey, core, seed);
}

function isFrontPage(survey: Survey, { main, root }: Core, page: number): boolean {
  if (!holds(root, page) || page === main.ownMenu[0]) return true;
  if (survey.addresses[page] === root.path) return most(main.pages, (member) => holds(root, member));
  const hasOtherFront = main.ownMenu.length > 0 || hasIndex(survey, root);
  return !hasOtherFront && survey.linksTo(page).length * 2 > sizeOf(root);
}

/** Keeps only the seed's page, and those whose addresses continue its own. */
export function confinedToLanding({ addresses }: Survey, { main, root }: Core, seed: number): Rulings {
  const stem = addresses[seed].replace(/\/$/, "");
  const end = firstWhere(seed, addresses.length, (page) => !addresses[page].startsWith(stem));
  const rulings: Rulings = new Map([...main.pages, ...pagesUnder(root)].map((page) => [page, "platform"]));
  for (let page = seed; page < end; page++) {
    if (/^(?:$|[/?&])/.test(addresses[page].slice(stem.length))) rulings.set(page, "landing");
  }
  return rulings;
}
