import { range } from "../../../cluster/matrix.js";
import { entryOf } from "../../../run/collections.js";
import type { Alternative } from "../../boundary.js";
import type { Core } from "../rules/core.js";
import { type Folder, lineage } from "../survey/folders.js";
import type { Survey } from "../survey/survey.js";
import { countBelow, homeOf, isEstablished } from "../survey/unit.js";
import type { Doubts } from "./doubts.js";

export type AlternativesOf = (seed: number, core: Core, inside: Uint32Array, doubts: Doubts) => Alternative[];

/**
 * Lists the boundaries within and around a site, each inside the next. A host or a domain may be most of the crawl,
 * so all seeds share one copy of its pages.
 */
export function prepareAlternatives(survey: Survey): AlternativesOf {
  const all = range(survey.units.length);
  const domains = pagesByDomain(survey);
  const under = (pages: Uint32Array, folder: Folder): Uint32Array =>
    pages.subarray(countBelow(pages, folder.first), countBelow(pages, folder.end));

  return (seed, { main, root }, inside, doubts) => {
    const steps: Alternative[] = [];
    let current = inside;
    const step = (pages: Uint32Array, evidence: string): void => {
      if (pages.length === current.length) return;
      current = pages;
      steps.push({ inside: pages, evidence: [evidence] });
    };

    step(under(current, root), `Only the pages under ${root.path}`);
    if (isEstablished(main) && survey.units[seed] === main) {
      step(
        current.filter((page) => survey.units[page] === main),
        "Only the pages with the site's own template or name",
      );
    }
    const way = lineage(survey.folders[seed]);
    for (const folder of way.slice(0, Math.max(0, way.indexOf(root))).reverse()) {
      step(under(current, folder), `Only the pages under ${folder.path}`);
    }
    steps.reverse();

    current = inside;
    const closest = [...doubts].sort(([, a], [, b]) => b.score - a.score).at(0)?.[0];
    if (closest) {
      const url = survey.crawl.pages.url(homeOf(closest));
      step(union(current, Uint32Array.from(closest.pages)), `Also the site of ${url}`);
    }
    for (const folder of lineage(root))
      step(union(current, under(all, folder)), `Also all that lies under ${folder.path}`);
    step(union(current, domains.get(root.domain) ?? current), `Also the rest of ${root.domain}`);
    return steps;
  };
}

function pagesByDomain({ folders }: Survey): Map<string, Uint32Array> {
  const lists = new Map<string, number[]>();
  folders.forEach(({ domain }, page) => entryOf(lists, domain, () => []).push(page));
  return new Map([...lists].map(([domain, pages]) => [domain, Uint32Array.from(pages)]));
}

/** Of two ascending lists. It is the longer one itself if that has all of the other. */
function union(a: Uint32Array, b: Uint32Array): Uint32Array {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  const missing = shorter.filter((page) => longer[countBelow(longer, page)] !== page);
  if (missing.length === 0) return longer;
  const both = new Uint32Array(longer.length + missing.length);
  both.set(longer);
  both.set(missing, longer.length);
  return both.sort();
}
