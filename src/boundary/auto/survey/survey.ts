import type { Crawl } from "../../../crawl/crawl.js";
import { MAX_CANDIDATES, MAX_MERGE_ROUNDS } from "../limits.js";
import { firstOfKin, widerWhole } from "./kinship.js";
import { mergeUnits } from "./merge.js";
import { readSigns, type Signs } from "./signs.js";
import { splitOffSubsites } from "./subsites.js";
import { isEstablished, loneUnit, type Unit } from "./unit.js";

/** The work that all the seeds of a crawl share. */
export interface Survey extends Signs {
  /** The unit of each page. */
  readonly units: readonly Unit[];
  /** For each host, the largest of the established units that begin on it. */
  readonly largestUnits: ReadonlyMap<string, readonly Unit[]>;
}

/** Starts from a unit for each page, and merges them: first the surest kin, then the parts that this leaves over. */
export function surveyCrawl(crawl: Crawl): Survey {
  const signs = readSigns(crawl);
  const units = signs.addresses.map((_, page) => loneUnit(signs, page));
  const largestUnits = new Map<string, Unit[]>();
  const survey = { ...signs, units, largestUnits };
  for (const leaderOf of [firstOfKin, widerWhole]) {
    for (let round = 0; round < MAX_MERGE_ROUNDS; round++) {
      if (!mergeUnits(signs, units, (unit) => leaderOf(survey, unit))) break;
    }
  }
  splitOffSubsites(signs, units);
  for (const unit of [...new Set(units)].filter(isEstablished).sort((a, b) => b.pages.length - a.pages.length)) {
    const { host } = signs.folders[unit.pages[0]];
    largestUnits.set(host, [...(largestUnits.get(host) ?? []), unit].slice(0, MAX_CANDIDATES));
  }
  return survey;
}
