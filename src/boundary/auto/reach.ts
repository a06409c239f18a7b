import { PARTNER_SHARE } from "./constants.js";
import { type Core, coreOf } from "./core.js";
import { domainOf } from "./domains.js";
import { type Folder, holds, lineage, pagesUnder } from "./folders.js";
import { isInside, type Rulings } from "./grounds.js";
import type { Survey } from "./survey.js";
import { ruleOnTerritory } from "./territory.js";
import { isEstablished, most, type Unit } from "./unit.js";

export function ruleOnSite(survey: Survey, core: Core, isRival: (page: number) => boolean): Rulings {
  const { units, folders } = survey;
  const rulings = ruleOnTerritory(survey, core, isRival);
  const inside = (page: number): boolean => isInside(rulings.get(page));
  const domain = domainOf(core.root.host);
  const { main } = core;

  if (isEstablished(main)) {
    for (const page of main.menu) {
      const unit = units[page];
      if (rulings.has(page) || isRival(page) || !isEstablished(unit) || domainOf(folders[page].host) !== domain)
        continue;
      if (
        main.menu.filter((entry) => units[entry] === unit).length < Math.max(2, PARTNER_SHARE * main.menu.length) ||
        !unit.menu.some(inside)
      )
        continue;
      const partner = coreOf(survey, page);
      if (holds(partner.root, core.root.first)) continue;
      for (const [other, ground] of ruleOnTerritory(survey, partner, isRival))
        if (isInside(ground) && !inside(other)) rulings.set(other, "partner");
    }
  }

  const isLoose = (root: Folder): boolean =>
    !most(pagesUnder(root), (page) => units[page].marks.length > 0 && isEstablished(units[page]));
  if (
    !core.root.parent &&
    !isEstablished(main) &&
    isLoose(core.root) &&
    survey.linksTo(core.root.first).length * 4 < core.root.end - core.root.first
  ) {
    const seen = new Set([core.root.host]);
    for (const [page, ground] of rulings) {
      if (!isInside(ground)) continue;
      for (const link of [...survey.linksFrom(page), ...survey.linksTo(page)]) {
        if (seen.has(folders[link].host)) continue;
        seen.add(folders[link].host);
        const root = lineage(folders[link]).at(-1) ?? folders[link];
        if (domainOf(root.host) !== domain || !isLoose(root)) continue;
        for (const other of pagesUnder(root)) rulings.set(other, isRival(other) ? "rival" : "domain");
      }
    }
  }

  const linked = new Set<Unit>();
  const linking = new Set<Unit>();
  for (const page of rulings.keys()) {
    if (!inside(page)) continue;
    for (const link of survey.linksFrom(page)) if (!rulings.has(link)) linked.add(units[link]);
    for (const link of survey.linksTo(page)) if (!rulings.has(link)) linking.add(units[link]);
  }
  for (const unit of linked) {
    if (!linking.has(unit) || domainOf(folders[unit.pages[0]].host) !== domain) continue;
    for (const page of unit.pages) if (!rulings.has(page)) rulings.set(page, "neighbour");
  }
  return rulings;
}
