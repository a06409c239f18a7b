import { selectSite, type Selection, type SelectOptions } from "../export/select/selection.js";
import type { Run } from "../run/run.js";
import type { Copy } from "../takedown/leftovers.js";
import type { FoundSites } from "./find-sites.js";

/** What a site keeps that still holds something of what its `out` overrides take down. */
export type SiteCopy = Copy & { seed: string };

/** The records of each site's archive, with its takedowns carried through. */
export async function selectSites(
  { crawl, sites }: FoundSites,
  options: SelectOptions & { jobs?: number | undefined },
  run: Run,
): Promise<{ selections: Selection[]; copies: SiteCopy[] }> {
  const selections = sites.map((site) => selectSite(crawl, site, options));
  const copies: SiteCopy[] = [];
  for (const [at, selection] of selections.entries()) {
    if (selection.takenDown.size === 0) continue;
    const completed = await (
      await import("../takedown/overrides.js")
    ).completeTakedowns(crawl, selection, options, run);
    selections[at] = completed.selection;
    for (const copy of completed.copies) copies.push({ seed: selection.site.seed.url, ...copy });
  }
  return { selections, copies };
}
