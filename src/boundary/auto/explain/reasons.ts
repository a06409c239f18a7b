import type { Verdict } from "../../boundary.js";
import type { Core } from "../rules/core.js";
import { type Ground, SCORES } from "../rules/grounds.js";
import { holds } from "../survey/folders.js";
import { hasTemplateOf } from "../survey/relations.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished } from "../survey/unit.js";
import type { Doubt } from "./doubts.js";

/** Each reads as a reason by itself, and after "3 pages:". */
export const REASONS: Record<Exclude<Ground, "core">, string> = {
  folder: "in the site's folder",
  landing: "at or under the address that the seed redirects to",
  mirror: "in the site's folder, on the host with or without www",
  forwarder: "only a way forward to a page of the site",
  translation: "the same site in another language",
  partner: "in a place that has much of the site's menu, and links back",
  subsite: "with a name, menu and home of its own, but in the site's folder",
  section: "with a design or menu of its own, but in the site's folder",
  annex: "in the crawl's only other large part, whose menu and the site's lead to each other",
  woven: "in a folder that is tied to the site page by page",
  domain: "on a linked host of the same domain, with no template to set it apart",
  platform: "on the platform that the seed redirects to, but not under the seed's page",
  account: "in a user's own folder",

  rival: "in the site of another seed",
};

const LODGER = { score: 0.05, reason: "in the site's folder, but with another site's navigation" };
const OUTSIDE_SCORE = 0.02;

export function verdictOn(survey: Survey, core: Core, page: number, ground?: Ground, doubt?: Doubt): Verdict {
  if (ground === "core") return { score: SCORES.core, reason: likeness(survey, core, page) };
  if (ground) return { score: SCORES[ground], reason: REASONS[ground] };
  return doubt ?? (holds(core.root, page) ? LODGER : { score: OUTSIDE_SCORE, reason: distance(survey, core, page) });
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[]): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

function likeness(survey: Survey, { main }: Core, page: number): string {
  if (!isEstablished(survey.units[page])) return "the seed, or a way from it into the site";
  const signs = [
    survey.names[page].some((name) => main.names.includes(name)) && "name",
    survey.marks(page).some((mark) => main.marks.includes(mark)) && "template",
    survey.linksFrom(page).includes(main.ownMenu[0]) && "menu",
  ].filter((sign) => sign !== false);
  if (signs.length === 0) return "tied to the site by its own links";
  return `has the site's ${listed(signs)}`;
}

function distance({ folders, units }: Survey, { main, root }: Core, page: number): string {
  const { domain, host } = folders[page];
  if (domain !== root.domain) return "in another domain";
  const place = host === root.host ? "outside the site's folder" : "on another host";
  return hasTemplateOf(main, units[page]) ? `${place}, with a like template but not the site's menu` : place;
}
