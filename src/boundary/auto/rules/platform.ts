import { firstWhere } from "../../../cluster/binary-search.js";
import { addressOf } from "../../../features/address.js";
import { most } from "../shares.js";
import { foldersOf, holds, sizeOf } from "../survey/folders.js";
import type { Survey } from "../survey/survey.js";
import type { Core } from "./core.js";
import type { Rulings } from "./grounds.js";

/** Whether a seed redirects to an inner page of another owner's site, as to a profile or a shop on a platform. */
export function landsOnPlatform(survey: Survey, core: Core, seed: number, seedUrl: string): boolean {
  const asked = addressOf(seedUrl);
  if (foldersOf([asked])[0].domain === survey.folders[seed].domain || core.root.account) return false;
  // A site that moves house keeps the names of its pages.
  const path = asked.slice(asked.indexOf("/"));
  return !(path !== "/" && survey.addresses[seed].endsWith(path)) && !isFrontPage(survey, core, seed);
}

function isFrontPage(survey: Survey, { main, root }: Core, page: number): boolean {
  if (!holds(root, page) || page === main.ownMenu[0]) return true;
  if (survey.addresses[page] === root.path) return most(main.pages, (member) => holds(root, member));
  const hasOtherFront = main.ownMenu.length > 0 || survey.addresses[root.first] === root.path;
  return !hasOtherFront && survey.linksTo(page).length * 2 > sizeOf(root);
}

/** Leaves a site with only the seed's page, and those whose addresses continue its own. */
export function confineToLanding({ addresses }: Survey, seed: number, rulings: Rulings): void {
  for (const page of rulings.keys()) rulings.set(page, "platform");
  const stem = addresses[seed].replace(/\/$/, "");
  const end = firstWhere(seed, addresses.length, (page) => !addresses[page].startsWith(stem));
  for (let page = seed; page < end; page++) {
    if (/^(?:$|[/?&])/.test(addresses[page].slice(stem.length))) rulings.set(page, page === seed ? "core" : "folder");
  }
}
