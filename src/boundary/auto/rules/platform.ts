import { firstWhere } from "../../../cluster/binary-search.js";
import { addressOf } from "../../../features/address.js";
import { foldersOf } from "../survey/folders.js";
import type { Survey } from "../survey/survey.js";
import type { Core } from "./core.js";
import type { Rulings } from "./grounds.js";

/** Whether a seed redirects to an inner page of another owner's site, as to a profile or a shop on a platform. */
export function landsOnPlatform(survey: Survey, { main, root }: Core, seed: number, seedUrl: string): boolean {
  const asked = addressOf(seedUrl);
  const landed = survey.addresses[seed];
  if (foldersOf([asked])[0].domain === root.domain || landed === root.path || seed === main.ownMenu[0]) return false;
  // A site that moves house keeps the names of its pages.
  const path = asked.slice(asked.indexOf("/"));
  if (path !== "/" && landed.endsWith(path)) return false;
  return main.ownMenu.length > 0 && !root.account;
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
