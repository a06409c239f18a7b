import type { Walk } from "../../cluster/walks.js";
import { listAt } from "../../run/matrix.js";
import { scoresOf } from "../scores.js";
import type { PlantedGraph } from "./generator.js";

/** The columns of the paper's Table 4. An intra link stays in its class, and an inter link leaves it. */
export interface GraphMeasures {
  sitePages: number;
  siteIntraLinks: number;
  siteInterLinks: number;
  noisePages: number;
  noiseIntraLinks: number;
  noiseInterLinks: number;
}

/** The columns of the paper's Table 5, and what is needed to judge them. Scores are fractions. */
export interface WalkMeasures {
  /** Over all pages, the unvisited ones counting as noise. */
  accuracy: number;
  accuracyVisited: number;
  /** The share of the site's pages that were visited. */
  classCoverage: number;
  noiseCoverage: number;
  steps: number;
  /** CPU time: the one figure that differs when an experiment is repeated. */
  microsecondsPerStep: number;
  precision: number;
  recall: number;
  f1: number;
  /** The accuracy of keeping no page at all. */
  accuracyKeepNone: number;
  /** The same over the visited pages, to set beside `accuracyVisited`. */
  accuracyVisitedKeepNone: number;
}

export function measureGraph({ links, inSite }: PlantedGraph): GraphMeasures {
  const pagesOf = (label: boolean): number[] => inSite.flatMap((own, page) => (own === label ? page : []));
  const linksBetween = (from: boolean, to: boolean): number =>
    pagesOf(from).reduce((sum, page) => sum + listAt(links, page).filter((target) => inSite[target] === to).length, 0);
  return {
    sitePages: pagesOf(true).length,
    siteIntraLinks: linksBetween(true, true),
    siteInterLinks: linksBetween(true, false),
    noisePages: pagesOf(false).length,
    noiseIntraLinks: linksBetween(false, false),
    noiseInterLinks: linksBetween(false, true),
  };
}

/** Times a walk and scores it. */
export async function measureWalk({ inSite }: PlantedGraph, walk: () => Promise<Walk>): Promise<WalkMeasures> {
  const before = process.cpuUsage();
  const { split, steps } = await walk();
  const { user, system } = process.cpuUsage(before);

  const ofVisited = { inKept: 0, outKept: 0, inDropped: 0, outDropped: 0 };
  for (const page of split.visited) {
    if (inSite[page]) ofVisited[split.isInside(page) ? "inKept" : "inDropped"]++;
    else ofVisited[split.isInside(page) ? "outKept" : "outDropped"]++;
  }
  const site = inSite.filter(Boolean).length;
  const noise = inSite.length - site;
  const [siteVisited, noiseVisited] = [
    ofVisited.inKept + ofVisited.inDropped,
    ofVisited.outKept + ofVisited.outDropped,
  ];
  const { accuracy, precision, recall, f1 } = scoresOf({
    ...ofVisited,
    inDropped: site - ofVisited.inKept,
    outDropped: noise - ofVisited.outKept,
  });
  return {
    accuracy,
    accuracyVisited: scoresOf(ofVisited).accuracy,
    classCoverage: siteVisited / site,
    noiseCoverage: noiseVisited / Math.max(1, noise),
    steps,
    microsecondsPerStep: (user + system) / Math.max(1, steps),
    precision,
    recall,
    f1,
    accuracyKeepNone: noise / inSite.length,
    accuracyVisitedKeepNone: noiseVisited / (siteVisited + noiseVisited),
  };
}
