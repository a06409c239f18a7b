import { packEnclose, packSiblings } from "d3-hierarchy";
import { count } from "../format.js";
import type { Island } from "./islands.js";
import { clearance, isWithin, labelUnder, type Shape } from "./shapes.js";

export interface PlacedIsland extends Island, Shape {
  label: Required<Shape>;
}

export interface Layout {
  /** The boundary: it holds the inside islands and no other. */
  ring: Shape;
  /** The seed's island first. */
  inside: PlacedIsland[];
  outside: PlacedIsland[];
}

export interface Frame {
  width: number;
  height: number;
}

/** The share of the map that islands cover at most, and the least share of that for the site, however large the crawl. */
const COVERED = 0.4;
const LEAST_SITE_SHARE = 0.22;
const SHRINKING = 0.85;
const MOST_TRIES = 30;
/** In pixels. */
const LARGEST_PAGE_AREA = 600;
const SMALLEST_RADIUS = 8;
const SMALLEST_BERTH = 32;
const GAP = 12;
const GRID = 7;

/**
 * The site in the middle, and each other island in the nearest free place, with room for its label. All is drawn
 * smaller until it fits. Nothing is random, so one crawl always gives one picture.
 */
export function layOut(inside: Island[], outside: Island[], frame: Frame): Layout {
  const [pagesIn, pagesOut] = [inside, outside].map((side) => side.reduce((sum, { pages }) => sum + pages.length, 0));
  const siteShare = Math.max(LEAST_SITE_SHARE, pagesIn / (pagesIn + pagesOut));
  const places = placesByNearness(frame);
  for (let tries = 0; ; tries++) {
    const area = Math.min(COVERED * frame.width * frame.height, LARGEST_PAGE_AREA * (pagesIn + pagesOut));
    const scaled = area * SHRINKING ** tries;
    const site = packSite(inside, (scaled * siteShare) / pagesIn, frame);
    const around = surround(site, outside, (scaled * (1 - siteShare)) / pagesOut, places, frame);
    const fits = around.length === outside.length && isWithin(site.ring, frame.width, frame.height, GAP);
    if (fits || tries === MOST_TRIES) return { ...site, outside: around };
  }
}

function radiusOf({ pages }: Island, pageArea: number): number {
  return Math.max(SMALLEST_RADIUS, Math.sqrt((pages.length * pageArea) / Math.PI));
}

function placed(island: Island, circle: Shape): PlacedIsland {
  return { ...island, ...circle, label: labelUnder(circle, `${island.name} ${count(island.pages.length)}`.length) };
}

/** Turned so that the first island is at the top, where no other's label can cover the seed. */
function packSite(islands: Island[], pageArea: number, { width, height }: Frame): Omit<Layout, "outside"> {
  const radii = islands.map((island) => radiusOf(island, pageArea));
  const circles = packSiblings(radii.map((r) => ({ r: Math.max(r + GAP, SMALLEST_BERTH) })));
  const turn = -Math.PI / 2 - Math.atan2(circles[0].y, circles[0].x);
  return {
    ring: { x: width / 2, y: height / 2, r: packEnclose(circles).r + GAP / 2 },
    inside: circles.map(({ x, y }, at) =>
      placed(islands[at], {
        x: width / 2 + x * Math.cos(turn) - y * Math.sin(turn),
        y: height / 2 + x * Math.sin(turn) + y * Math.cos(turn),
        r: radii[at],
      }),
    ),
  };
}

/** Stops at the first island that finds no place. */
function surround(
  site: Omit<Layout, "outside">,
  islands: Island[],
  pageArea: number,
  places: Shape[],
  { width, height }: Frame,
): PlacedIsland[] {
  const taken: Shape[] = [{ ...site.ring, r: site.ring.r + GAP }, ...site.inside.map(({ label }) => label)];
  const isFree = (shape: Shape): boolean =>
    isWithin(shape, width, height, GAP / 2) && taken.every((other) => clearance(shape, other) >= GAP);
  const around: PlacedIsland[] = [];
  for (const island of islands) {
    const { r, label } = placed(island, { x: 0, y: 0, r: radiusOf(island, pageArea) });
    const place = places.find(({ x, y }) => isFree({ x, y, r }) && isFree({ ...label, x, y: y + label.y }));
    if (!place) break;
    const settled = placed(island, { ...place, r });
    around.push(settled);
    taken.push(settled, settled.label);
  }
  return around;
}

/** Nearness is measured in the proportions of the frame, so that a wide map fills sideways. */
function placesByNearness({ width, height }: Frame): Shape[] {
  const places: Shape[] = [];
  for (let x = 0; x < width; x += GRID) for (let y = 0; y < height; y += GRID) places.push({ x, y, r: 0 });
  const distance = ({ x, y }: Shape): number => (x / width - 0.5) ** 2 + (y / height - 0.5) ** 2;
  return places.sort((a, b) => distance(a) - distance(b));
}
