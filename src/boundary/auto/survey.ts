import type { Crawl } from "../../crawl/crawl.js";
import { readSigns, type Signs } from "./signs.js";
import { findUnits, type Units } from "./units.js";

/** The work that all the seeds of a crawl share. */
export interface Survey extends Signs {
  readonly units: Units;
}

export function surveyCrawl(crawl: Crawl): Survey {
  const signs = readSigns(crawl);
  return { ...signs, units: findUnits(signs) };
}
