// Lays sites out as boxes within boxes, and names them.
import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { groupBy, tally } from "../../../run/collections.js";
import { addressOf } from "../../../url/address.js";
import type { NestedSite } from "./picker.js";

export interface Box {
  site: NestedSite;
  /** Whether other boxes lie in it, which leave it a strip at the top for its name. */
  isFrame: boolean;
  left: number;
  top: number;
  width: number;
  height: number;
}

const [GAP, NAME_STRIP] = [4, 26];

/** Names run across, so the boxes are laid out this many times narrower, and then stretched. */
const STRETCH = 2;

/** No box has less than this share of the mean area, so that a site of one page can still be read and ticked. */
const SMALLEST = 0.6;

/** Nested names take up height, so a picture grows by these factors until its lowest box has room for a line. */
const GROWTH = [1, 1.25, 1.5, 2, 2.5, 3];

/** A box for each of `shown`, and for the sites around them. Each comes before those inside it. */
export function layOutTreemap(
  all: readonly NestedSite[],
  shown: readonly NestedSite[],
  width: number,
  leastHeight: number,
): Box[] {
  let boxes: Box[] = [];
  for (const factor of GROWTH) {
    boxes = fit(all, shown, width, factor * leastHeight);
    if (boxes.every(({ height }) => height >= NAME_STRIP)) break;
  }
  return boxes;
}

function fit(all: readonly NestedSite[], shown: readonly NestedSite[], width: number, height: number): Box[] {
  const drawn = new Set(shown);
  for (const { parent } of drawn) if (parent !== null) drawn.add(all[parent]);
  const children = groupBy(drawn, ({ parent }) => parent);

  const size = ({ pageCount }: NestedSite): number => Math.sqrt(pageCount);
  const least = (SMALLEST * shown.reduce((sum, site) => sum + size(site), 0)) / shown.length;
  const own = new Set(shown);
  const root = hierarchy<NestedSite | null>(null, (site) => children.get(site?.index ?? null))
    .sum((site) => (site ? Math.max(least, own.has(site) ? size(site) : 0) : 0))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const boxes = treemap<NestedSite | null>()
    .size([width, height])
    .tile((node, x0, y0, x1, y1) => {
      treemapSquarify.ratio(1)(node, x0 / STRETCH, y0, x1 / STRETCH, y1);
      for (const child of node.children ?? []) [child.x0, child.x1] = [child.x0 * STRETCH, child.x1 * STRETCH];
    })
    .paddingInner(GAP)
    .paddingOuter(({ depth }) => (depth > 0 ? GAP : 0))
    .paddingTop(({ depth }) => (depth > 0 ? NAME_STRIP : 0))
    .round(true)(root);
  return boxes
    .descendants()
    .flatMap(({ data: site, children: inner, x0, x1, y0, y1 }) =>
      site ? { site, isFrame: inner !== undefined, left: x0, top: y0, width: x1 - x0, height: y1 - y0 } : [],
    );
}

/** For each site its title. Where several have one title, the parts of the address that tell them apart come first. */
export function captionsOf(sites: readonly NestedSite[]): Map<NestedSite, string> {
  const names = new Map<NestedSite, string>();
  for (const [title, namesakes] of groupBy(sites, (site) => site.title)) {
    const parts = namesakes.map(({ seed }) => [...new Set(addressOf(seed).split(/[/?&]/))].filter(Boolean));
    const counts = tally(parts.flat());
    for (const [at, site] of namesakes.entries()) {
      const own = parts[at].filter((part) => 2 * (counts.get(part) ?? 0) <= namesakes.length).join("/");
      names.set(site, [own, title].filter(Boolean).join(" · ") || site.seed);
    }
  }
  return names;
}
