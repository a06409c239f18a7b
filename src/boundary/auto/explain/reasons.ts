import type { Verdict } from "../../boundary.js";
import type { Core } from "../rules/core.js";
import { type Ground, keeps, SCORES } from "../rules/grounds.js";
import type { Survey } from "../survey/survey.js";
import { isEstablished, lookAlike } from "../survey/unit.js";
import type { Doubt } from "./doubts.js";

/** Each reads as a reason by itself, and after "3 pages:". */
export const REASONS: Record<Exclude<Ground, "core" | "elsewhere">, string> = {
  folder: "in the site's folder",
  mirror: "in the site's folder, on the host with or without www",
  forwarder: "only a way forward to a page of the site",
  translation: "the same site in another language",
  partner: "in a place that has much of the site's menu, and links back",
  section: "with a design or menu of its own, but in the site's folder",
  annex: "in the crawl's only other large part, whose menu and the site's lead to each other",
  domain: "on a linked host of the same domain, with no template to set it apart",
  platform: "on the platform that the seed redirects to, but not under the seed's page",
  account: "in a user's own folder",
  lodger: "in the site's folder, but with another site's navigation",
  rival: "in the site of another seed",
};

export function verdictOn(survey: Survey, core: Core, page: number, ground: Ground, doubt: Doubt | undefined): Verdict {
  if (ground === "core") return { score: SCORES.core, reason: likeness(survey, core, page) };
  if (doubt && !keeps(ground)) return doubt;
  return { score: SCORES[ground], reason: ground === "elsewhere" ? distance(survey, core, page) : REASONS[ground] };
}

function likeness(survey: Survey, { main }: Core, page: number): string {
  if (!isEstablished(survey.units[page])) return "the seed, or a way from it into the site";
  const signs = [
    survey.names[page].some((name) => main.names.includes(name)) && "name",
    survey.marks(page).some((mark) => main.marks.includes(mark)) && "template",
    survey.linksFrom(page).includes(main.ownMenu[0]) && "menu",
  ].filter((sign) => sign !== false);
  if (signs.length === 0) return "tied to the site by its own links";
  return `has the site's ${signs.join(", ").replace(/, (?=\w+$)/, " and ")}`;
}

function distance({ folders, units }: Survey, { main, root }: Core, page: number): string {
  const { domain, host } = folders[page];
  const place =
    domain !== root.domain ? "in another domain" : host !== root.host ? "on another host" : "outside the site's folder";
  const alike = main.marks.length > 0 && lookAlike(main, units[page]);
  return alike ? `${place}, with a like template but not the site's menu` : place;
}
