import type { Review } from "../review/review.js";
import type { PlacedIsland } from "./layout.js";
import type { Shape } from "./shapes.js";

export interface Dot extends Shape {
  page: number;
}

/** In square pixels. An island with less room than this for each page shows an even sample of them. */
const SMALLEST_DOT_AREA = 22;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Sets an island's pages out as a sunflower does its seeds: the surest in the middle, the borderline at the rim. */
export function dotsOf(island: PlacedIsland, review: Review): Dot[] {
  const rank = (page: number): number => (page === review.site.seedPage ? 2 : review.certainty(page));
  const pages = island.pages.toSorted((a, b) => rank(b) - rank(a));
  const count = Math.min(pages.length, Math.ceil((Math.PI * island.r ** 2) / SMALLEST_DOT_AREA));
  const spacing = island.r / (Math.sqrt(count) + 0.9);
  return Array.from({ length: count }, (_, index) => {
    const distance = index === 0 ? 0 : spacing * Math.sqrt(index + 1);
    return {
      page: pages[Math.floor((index * pages.length) / count)],
      x: island.x + distance * Math.cos(index * GOLDEN_ANGLE),
      y: island.y + distance * Math.sin(index * GOLDEN_ANGLE),
      r: spacing * 0.62,
    };
  });
}

/** One SVG path for many dots: an element for each would make a large crawl slow. */
export function circlesPath(dots: readonly Shape[], scale: number): string {
  const circle = ({ x, y, r }: Shape): string => {
    const [radius, diameter] = [(r * scale).toFixed(1), (2 * Number((r * scale).toFixed(1))).toFixed(1)];
    const arc = `a${radius} ${radius} 0 1 0`;
    return `M${(x - r * scale).toFixed(1)} ${y.toFixed(1)}${arc} ${diameter} 0${arc} -${diameter} 0`;
  };
  return dots.map(circle).join("");
}

export function crossesPath(dots: readonly Shape[]): string {
  const cross = ({ x, y, r }: Shape): string => {
    const arm = Math.max(2.5, r * 0.9);
    return `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  };
  return dots.map(cross).join("");
}
