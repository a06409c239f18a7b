import { packEnclose, packSiblings } from "d3-hierarchy";
import { count } from "../../text.js";
import type { Bubble } from "./bubbles.js";

/** A circle, or a caption: a circle stretched sideways. */
export interface Shape {
  x: number;
  y: number;
  r: number;
  /** Half the length of the straight top and bottom. */
  stretch?: number;
}

export interface PlacedBubble extends Bubble, Shape {
  caption: Required<Shape>;
}

export interface MapLayout {
  /** The boundary: it holds the inside bubbles and no other. */
  ring: Shape;
  /** The seed's bubble first. */
  inside: PlacedBubble[];
  outside: PlacedBubble[];
}

export interface Frame {
  width: number;
  height: number;
}

/**
 * The share of the map that bubbles cover at most, and the least share of that for the site, however large the crawl.
 */
const COVERED = 0.4;
const LEAST_SITE_SHARE = 0.22;
const SHRINKING = 0.85;
const MOST_TRIES = 30;
/** In pixels. */
const LARGEST_PAGE_AREA = 600;
const SMALLEST_RADIUS = 8;
const SMALLEST_SLOT = 32;
const GAP = 12;
const GRID = 7;
const CAPTION_HEIGHT = 24;
const CHARACTER_WIDTH = 6;
const WIDEST_CAPTION = 220;

/**
 * The site in the middle, and each other bubble in the nearest free spot, with room for its caption. All is drawn
 * smaller until it fits. Nothing is random, so one crawl always gives one picture.
 */
export function layOutMap(inside: Bubble[], outside: Bubble[], frame: Frame): MapLayout {
  const [pagesIn, pagesOut] = [inside, outside].map((side) => side.reduce((sum, { pages }) => sum + pages.length, 0));
  const siteShare = Math.max(LEAST_SITE_SHARE, pagesIn / (pagesIn + pagesOut));
  const spots = spotsByNearness(frame);
  for (let tries = 0; ; tries++) {
    const area = Math.min(COVERED * frame.width * frame.height, LARGEST_PAGE_AREA * (pagesIn + pagesOut));
    const scaled = area * SHRINKING ** tries;
    const site = packSite(inside, (scaled * siteShare) / pagesIn, frame);
    const around = surround(site, outside, (scaled * (1 - siteShare)) / pagesOut, spots, frame);
    const fits = around.length === outside.length && isWithin(site.ring, frame.width, frame.height, GAP);
    if (fits || tries === MOST_TRIES) return { ...site, outside: around };
  }
}

function radiusOf({ pages }: Bubble, pageArea: number): number {
  return Math.max(SMALLEST_RADIUS, Math.sqrt((pages.length * pageArea) / Math.PI));
}

function placed(bubble: Bubble, circle: Shape): PlacedBubble {
  return { ...bubble, ...circle, caption: captionUnder(circle, `${bubble.name} ${count(bubble.pages.length)}`.length) };
}

/** Turned so that the first bubble is at the top, where no other's caption can cover the seed. */
function packSite(bubbles: Bubble[], pageArea: number, { width, height }: Frame): Omit<MapLayout, "outside"> {
  const radii = bubbles.map((bubble) => radiusOf(bubble, pageArea));
  const circles = packSiblings(radii.map((r) => ({ r: Math.max(r + GAP, SMALLEST_SLOT) })));
  const turn = -Math.PI / 2 - Math.atan2(circles[0].y, circles[0].x);
  return {
    ring: { x: width / 2, y: height / 2, r: packEnclose(circles).r + GAP / 2 },
    inside: circles.map(({ x, y }, at) =>
      placed(bubbles[at], {
        x: width / 2 + x * Math.cos(turn) - y * Math.sin(turn),
        y: height / 2 + x * Math.sin(turn) + y * Math.cos(turn),
        r: radii[at],
      }),
    ),
  };
}

/** Stops at the first bubble that finds no spot. */
function surround(
  site: Omit<MapLayout, "outside">,
  bubbles: Bubble[],
  pageArea: number,
  spots: Shape[],
  { width, height }: Frame,
): PlacedBubble[] {
  const taken: Shape[] = [{ ...site.ring, r: site.ring.r + GAP }, ...site.inside.map(({ caption }) => caption)];
  const isFree = (shape: Shape): boolean =>
    isWithin(shape, width, height, GAP / 2) && taken.every((other) => clearance(shape, other) >= GAP);
  const around: PlacedBubble[] = [];
  for (const bubble of bubbles) {
    const { r, caption } = placed(bubble, { x: 0, y: 0, r: radiusOf(bubble, pageArea) });
    const spot = spots.find(({ x, y }) => isFree({ x, y, r }) && isFree({ ...caption, x, y: y + caption.y }));
    if (!spot) break;
    const settled = placed(bubble, { ...spot, r });
    around.push(settled);
    taken.push(settled, settled.caption);
  }
  return around;
}

/** Nearness is measured in the proportions of the frame, so that a wide map fills sideways. */
function spotsByNearness({ width, height }: Frame): Shape[] {
  const spots: Shape[] = [];
  for (let x = 0; x < width; x += GRID) for (let y = 0; y < height; y += GRID) spots.push({ x, y, r: 0 });
  const distance = ({ x, y }: Shape): number => (x / width - 0.5) ** 2 + (y / height - 0.5) ** 2;
  return spots.sort((a, b) => distance(a) - distance(b));
}

/** A caption that hangs from the foot of a circle. */
function captionUnder({ x, y, r }: Shape, characters: number): Required<Shape> {
  const width = Math.min(WIDEST_CAPTION, characters * CHARACTER_WIDTH + CAPTION_HEIGHT);
  const overlap = Math.min(6, r / 4);
  return { x, y: y + r + CAPTION_HEIGHT / 2 - overlap, r: CAPTION_HEIGHT / 2, stretch: (width - CAPTION_HEIGHT) / 2 };
}

/** The clear space between two shapes; negative where they overlap. */
export function clearance(a: Shape, b: Shape): number {
  const across = Math.max(0, Math.abs(a.x - b.x) - (a.stretch ?? 0) - (b.stretch ?? 0));
  return Math.sqrt(across ** 2 + (a.y - b.y) ** 2) - a.r - b.r;
}

function isWithin({ x, y, r, stretch = 0 }: Shape, width: number, height: number, margin: number): boolean {
  return Math.min(x - stretch, width - x - stretch, y, height - y) >= r + margin;
}
