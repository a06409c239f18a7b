import { NONE } from "../../crawl/crawl.js";
import { addressOf } from "../../features/address.js";
import type { Core } from "./core.js";
import { type Folder, holds, lineage, pagesUnder } from "./folders.js";
import { type Ground, isInside, type Rulings } from "./grounds.js";
import type { Survey } from "./survey.js";
import { isEstablished, lookAlike, most, type Unit } from "./unit.js";
import { ownMenu } from "./units.js";

const OPAQUE = /\?|\/\d+(?:\.\w+|\/)?$/;

export function ruleOnTerritory(survey: Survey, core: Core, isRival: (page: number) => boolean): Rulings {
  const { units, folders } = survey;
  const rulings: Rulings = new Map();
  for (const unit of core.units) for (const page of unit.pages) rulings.set(page, "core");
  const own = [...rulings.keys()];
  const occupied = new Set(own.map((page) => folders[page]));
  const outposts = [...occupied].filter(
    (folder) =>
      !holds(core.root, folder.first) &&
      !holds(folder, core.root.first) &&
      most(pagesUnder(folder), (page) => rulings.has(page)),
  );
  const { main } = core;
  const templated = isEstablished(main) && (main.marks.length > 0 || main.names.length > 0);
  const menu = new Set(ownMenu(units, main));
  const opaque = most(own, (page) => OPAQUE.test(survey.addresses[page]));

  const isLodger = (unit: Unit): boolean => {
    if (!templated || core.root.account) return false;
    if (!opaque && !most(unit.pages, (page) => occupied.has(folders[page]))) return false;
    if (unit.pages.some((page) => menu.has(page))) return false;
    if (isEstablished(unit)) {
      if (unit.menu.some((page) => menu.has(page)) && !lookAlike(unit, main)) return false;
      if (opaque) return true;
      if (main.names.length > 0 && unit.names.includes(main.names[0]) && unit.names[0] !== main.names[0]) return false;
      return (
        ownMenu(units, unit).length > 0 && (lookAlike(unit, main) || (unit.names.length > 0 && main.names.length > 0))
      );
    }
    if (!opaque && !(lookAlike(unit, main) && main.names.length > 0)) return false;
    if (unit.names.includes(main.names[0])) return false;
    const { addresses, pages } = survey.crawl;
    const local = [...addresses.links(pages.address(unit.pages[0]))]
      .filter((address) => addressOf(addresses.url(address)).startsWith(core.root.path))
      .map((address) => addresses.page(addresses.landing(address)));
    if (local.length > 0)
      return !most(local, (page) => page !== NONE && (core.units.has(units[page]) || units[page] === unit));
    const from = [...survey.linksTo(unit.pages[0])];
    return from.length > 0 && !from.some((page) => core.units.has(units[page]));
  };
  const lodgers = new Map<Unit, boolean>();
  const groundOf = (page: number, root: Folder): Ground => {
    const unit = units[page];
    if (isRival(page)) return "rival";
    if (templated && folders[page].account !== root.account) return "account";
    if (!lodgers.has(unit)) lodgers.set(unit, isLodger(unit));
    if (lodgers.get(unit)) return "lodger";
    if (!isEstablished(unit) || root.account) return "folder";
    return root === core.root ? "section" : "elsewhere";
  };
  const roots = new Set([core.root, ...outposts]);
  for (const root of roots) {
    if (root.parent && lineage(root.parent).some((folder) => roots.has(folder))) continue;
    for (const page of pagesUnder(root)) if (!rulings.has(page)) rulings.set(page, groundOf(page, root));
  }
  // A folder that several sites share says nothing of what lies below it.
  const shared = [...lodgers].some(([unit, lodger]) => lodger && isEstablished(unit));
  if (shared) {
    for (const [page, ground] of rulings) {
      if (
        ground === "section" &&
        !units[page].menu.some((p) => menu.has(p)) &&
        !main.menu.some((p) => units[p] === units[page])
      )
        rulings.set(page, "lodger");
      if (ground === "folder" && !survey.linksTo(page).some((p) => rulings.get(p) === "core"))
        rulings.set(page, "lodger");
    }
  }
  for (const page of own)
    for (const from of survey.linksTo(page)) {
      if (
        !isInside(rulings.get(from)) &&
        survey.crawl.pages.refresh(from) === page &&
        !rulings.has(from) &&
        survey.linksTo(from).some((p) => isInside(rulings.get(p)))
      )
        rulings.set(from, "pointer");
    }
  return rulings;
}
