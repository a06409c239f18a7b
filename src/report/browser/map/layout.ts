import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";
import { packEnclose, packSiblings } from "d3-hierarchy";
import type { Island } from "./islands.js";

export interface Circle {
  x: number;
  y: number;
  r: number;
}

export interface PlacedIsland extends Island, Circle {}

export interface Layout {
  /** The boundary: it holds the inside islands and no other. */
  ring: Circle;
  inside: PlacedIsland[];
  outside: PlacedIsland[];
}

/** The share of the map that islands cover, and the least share of that for the site, however large the crawl. */
const COVERED = 0.36;
const LEAST_SITE_SHARE = 0.2;
/** In pixels. */
const LARGEST_PAGE_AREA = 420;
const SMALLEST_RADIUS = 7;
const GAP = 9;
const LABEL_RADIUS = 46;
const MARGIN = 22;

/** The site in the middle, and the rest of the crawl around it. The same input always gives the same picture. */
export function layOut(inside: Island[], outside: Island[], width: number, height: number): Layout {
  const [pagesIn, pagesOut] = [inside, outside].map((side) => side.reduce((sum, { pages }) => sum + pages.length, 0));
  const siteShare = Math.max(LEAST_SITE_SHARE, pagesIn / (pagesIn + pagesOut));
  const area = COVERED * width * height;
  const packed = packSiblings(sized(inside, (area * siteShare) / pagesIn).map((island) => grown(island, GAP)));
  const ring = grown(packEnclose(packed), GAP);
  const around = surround(ring, sized(outside, (area * (1 - siteShare)) / pagesOut), width / height);
  return fit({ ring, inside: packed.map((island) => grown(island, -GAP)), outside: around }, width, height);
}

function sized(islands: Island[], pageArea: number): (Island & { r: number })[] {
  const radius = (pages: number): number => Math.sqrt((pages * Math.min(pageArea, LARGEST_PAGE_AREA)) / Math.PI);
  return islands.map((island) => ({ ...island, r: Math.max(SMALLEST_RADIUS, radius(island.pages.length)) }));
}

function grown<Round extends { r: number }>(circle: Round, by: number): Round {
  return { ...circle, r: circle.r + by };
}

/** Islands start on alternate sides of the ring, and settle against it in the proportions of the map. */
function surround(ring: Circle, islands: (Island & { r: number })[], aspect: number): PlacedIsland[] {
  const placed = islands.map((island, index) => {
    const turn = (aspect < 1 ? Math.PI / 2 : 0) + index * Math.PI + Math.sin(Math.floor(index / 2) * 2.4);
    const distance = ring.r + island.r + index * GAP;
    return { ...island, x: distance * Math.cos(turn), y: distance * Math.sin(turn) };
  });
  forceSimulation<Circle>([Object.assign(grown(ring, GAP), { fx: ring.x, fy: ring.y }), ...placed])
    .force("x", forceX().strength(0.04 / aspect))
    .force("y", forceY().strength(0.04 * aspect))
    .force("collide", forceCollide<Circle>(({ r }) => Math.max(r + 1.5 * GAP, LABEL_RADIUS)).iterations(4))
    .stop()
    .tick(300);
  return placed;
}

function fit({ ring, inside, outside }: Layout, width: number, height: number): Layout {
  const circles = [ring, ...outside];
  const reach = (r: number): number => Math.max(r, LABEL_RADIUS);
  const left = Math.min(...circles.map(({ x, r }) => x - reach(r)));
  const right = Math.max(...circles.map(({ x, r }) => x + reach(r)));
  const top = Math.min(...circles.map(({ y, r }) => y - r));
  const bottom = Math.max(...circles.map(({ y, r }) => y + r));
  const scale = Math.min(1.25, (width - MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
  const moved = <Round extends Circle>(circle: Round): Round => ({
    ...circle,
    x: width / 2 + scale * (circle.x - (left + right) / 2),
    y: height / 2 + scale * (circle.y - (top + bottom) / 2),
    r: scale * circle.r,
  });
  return { ring: moved(ring), inside: inside.map(moved), outside: outside.map(moved) };
}
