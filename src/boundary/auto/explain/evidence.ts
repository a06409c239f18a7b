import { entryOf } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import { countWhere } from "../collections.js";
import type { Core } from "../rules/core.js";
import { type Ground, keeps, keptPages, type Rulings } from "../rules/grounds.js";
import { holds, sizeOf } from "../survey/folders.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, isNamed, type Unit } from "../survey/unit.js";
import type { Doubts } from "./doubts.js";
import { listed, REASONS } from "./reasons.js";

const DOUBTS_TOLD = 2;

/** Why the boundary lies where it does, in a few lines. */
export function evidenceOf(survey: Survey, core: Core, rulings: Rulings, doubts: Doubts): string[] {
  const size = countWhere(rulings.values(), keeps);
  const closeCalls = [...doubts]
    .sort(([a, x], [b, y]) => y.score - x.score || b.pages.length - a.pages.length)
    .slice(0, DOUBTS_TOLD)
    .map(([unit, { reason }]) => `A close call: left out ${describe(survey, unit.pages)}, ${reason}.`);
  const hasCore = rulings.get(core.main.pages[0]) === "core";
  return [
    ...(hasCore ? [identity(survey, core.main), extent(survey, core, rulings)] : []),
    ...rulingsByGround(survey, rulings),
    ...closeCalls,
    ...(size === survey.units.length
      ? ["No page of the crawl shows that it is of another site, so all are kept."]
      : []),
  ];
}

function identity(survey: Survey, main: Unit): string {
  if (!isEstablished(main))
    return "The seed shares no template or name with other pages, so addresses and links decide.";
  const signs = [
    isNamed(main) && `“${main.names[0]}” in their titles`,
    main.marks.length > 0 && "one template",
    main.ownMenu.length > 0 && `a menu that starts with ${survey.crawl.pages.url(main.ownMenu[0])}`,
  ].filter((sign) => sign !== false);
  return `${countedPages(survey, main.pages)} have ${listed(signs) || "links that tie them together"}.`;
}

function extent(survey: Survey, { root }: Core, rulings: Rulings): string {
  const beyond = keptPages(rulings).filter((page) => !holds(root, page));
  const isShared = countWhere(rulings.keys(), (page) => holds(root, page)) < sizeOf(root);
  return [
    `The site lies under ${root.path}`,
    isShared ? ", beside pages with other sites' navigation" : "",
    beyond.length > 0 ? `, and has ${countedPages(survey, beyond)} elsewhere.` : ".",
  ].join("");
}

function rulingsByGround(survey: Survey, rulings: Rulings): string[] {
  const pagesBy = new Map<Ground, number[]>();
  for (const [page, ground] of rulings) entryOf(pagesBy, ground, () => []).push(page);
  return (Object.keys(REASONS) as (keyof typeof REASONS)[]).flatMap((ground) => {
    const pages = pagesBy.get(ground);
    return pages ? `${keeps(ground) ? "Kept" : "Left out"} ${describe(survey, pages)}: ${REASONS[ground]}.` : [];
  });
}

function describe(survey: Survey, pages: readonly number[]): string {
  const example = survey.crawl.pages.url(pages.reduce((a, b) => Math.min(a, b)));
  return pages.length === 1 ? example : `${countedPages(survey, pages)}, such as ${example}`;
}

/** Each captured spelling counts, as it does in the list of the site's pages. */
function countedPages({ crawl }: Survey, pages: readonly number[]): string {
  const count = pages.reduce((sum, page) => sum + crawl.pages.spellings(page).length, 0);
  return counted(count, "page");
}
