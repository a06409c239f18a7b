import { NONE } from "../../../crawl/crawl.js";
import { most } from "../collections.js";
import { holds, sizeOf } from "../survey/folders.js";
import { bearsNameOf } from "../survey/relations.js";
import { isIndex } from "../survey/signs.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, type Unit } from "../survey/unit.js";

/** The seed, then the pages behind it if it is only a door: a forwarding page, a frameset or a splash page. */
export function entranceOf(survey: Survey, seed: number): number[] {
  const way = new Set([seed]);
  for (const page of way) {
    if (isEstablished(survey.units[page])) continue;
    const refresh = survey.crawl.pages.refresh(page);
    const behind = refresh === NONE ? (framesOf(survey, page) ?? splashTargets(survey, page)) : [refresh];
    for (const next of behind) way.add(next);
  }
  return [...way];
}

/** Frames are the links that a page also loads. One among many links is a widget, and makes no frameset. */
function framesOf({ crawl: { addresses, pages }, linksFrom }: Survey, page: number): number[] | undefined {
  const loaded = new Set(addresses.assets(pages.address(page)));
  if (!most(addresses.links(pages.address(page)), (address) => loaded.has(address))) return undefined;
  const frames = new Set([...loaded].map((address) => addresses.page(addresses.landing(address))));
  return [...linksFrom(page)].filter((link) => frames.has(link));
}

/** The way on from a page that has no site of its own kind, but leads into one. */
function splashTargets(survey: Survey, page: number): number[] {
  const { units, folders } = survey;
  const folder = folders[page];
  const links = [...survey.linksFrom(page)];
  const frontsDomain = [`${folder.domain}/`, `www.${folder.domain}/`].includes(folder.path);
  if (frontsDomain && sizeOf(folder) === 1) return leadsOnlyNextDoor(survey, page) ? links : [];

  const inward = links.filter((link) => holds(folder, link) && folders[link].account === folder.account);
  const door = inward.find((link) => isEstablished(units[link]));
  if (door !== undefined && most(inward, (link) => units[link] === units[door])) return [door];
  // An odd page among the pages of a site, or with its name, is that site's.
  const owns = (unit: Unit): boolean =>
    isEstablished(unit) && (bearsNameOf(units[page], unit) || unit.pages.length * 2 > sizeOf(folder));
  const host = survey.linksTo(page).find((source) => folders[source] === folder && owns(units[source]));
  return host !== undefined && !isIndex(survey, page) ? [host] : [];
}

/** A domain's lone front page is a site of its own, unless all its links lead to one other host of the domain. */
function leadsOnlyNextDoor({ crawl, folders, linksFrom }: Survey, page: number): boolean {
  const links = linksFrom(page);
  return (
    links.length === crawl.addresses.links(crawl.pages.address(page)).length &&
    links.every(
      (link) => folders[link].domain === folders[page].domain && folders[link].host === folders[links[0]].host,
    )
  );
}
