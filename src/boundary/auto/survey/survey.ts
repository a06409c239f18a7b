import type { Crawl } from "../../../crawl/crawl.js";
import { entryOf } from "../../../run/collections.js";
import { MAX_CANDIDATES, MAX_MERGE_ROUNDS } from "../limits.js";
import type { Folder } from "./folders.js";
import { firstOfKin } from "./kinship.js";
import { mergeUnits } from "./merge.js";
import { widerWhole } from "./parts.js";
import { readSigns, type Signs } from "./signs.js";
import { splitOffSubsites } from "./subsites.js";
import { isEstablished, loneUnit, type Unit } from "./unit.js";

/** The work that all the seeds of a crawl share. */
export interface Survey extends Signs {
  /** The unit of each page. */
  readonly units: readonly Unit[];
  /** The few largest established units that have a page under a folder. */
  readonly largestUnder: (folder: Folder) => readonly Unit[];
}

/** Starts from a unit for each page, and merges them: first the surest kin, then the parts that this leaves over. */
export function surveyCrawl(crawl: Crawl): Survey {
  const signs = readSigns(crawl);
  const units = signs.addresses.map((_, page) => loneUnit(signs, page));
  const largest = new Map<Folder, Unit[]>();
  const largestUnder = (folder: Folder): Unit[] => entryOf(largest, folder, () => largestOf(units, folder));
  const survey = { ...signs, units, largestUnder };
  for (const leaderOf of [firstOfKin, widerWhole]) {
    for (let round = 0; round < MAX_MERGE_ROUNDS; round++) {
      if (!mergeUnits(signs, units, (unit) => leaderOf(survey, unit))) break;
    }
  }
  splitOffSubsites(signs, units);
  return survey;
}

function largestOf(units: readonly Unit[], { first, end }: Folder): Unit[] {
  return [...new Set(units.slice(first, end))]
    .filter(isEstablished)
    .sort((a, b) => b.pages.length - a.pages.length)
    .slice(0, MAX_CANDIDATES);
}
