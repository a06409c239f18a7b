import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Listing } from "../listing.js";
import { countInside } from "../row-table.js";
import type { SiteEditor } from "../site-editor.js";
import type { MapLayout, PlacedBubble, Shape } from "./layout.js";

export interface Dot extends Shape {
  page: number;
}

interface Props {
  layout: MapLayout;
  dots: readonly Dot[];
  editor: SiteEditor;
  listing: Listing;
}

/** Pages out are smaller as well as greyer, so that the map reads without colour. */
const OUT_SCALE = 0.62;
const WIDEST_LINK_LINE = 7;

/** In square pixels. A bubble with less room than this for each page shows an even sample of them. */
const SMALLEST_DOT_AREA = 22;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function MapDrawing({ layout, dots, editor, listing }: Props): VNode {
  const { ring, inside, outside } = layout;
  const [shown, errors, listed] = [editor.shown.value, editor.errors.value, listing.rows.value];
  const seed = dots.find(({ page }) => page === editor.site.seedPage);

  const layers = useMemo(() => {
    const inList = new Set(listed);
    const layer = (isListed: boolean): VNode => {
      const members = dots.filter(({ page }) => inList.has(page) === isListed);
      const wrong = members.filter(({ page }) => errors.has(page));
      const right = members.filter(({ page }) => !errors.has(page));
      const [kept, dropped] = [1, 0].map((side) => right.filter(({ page }) => shown[page] === side));
      return (
        <g class={isListed ? "listed" : "unlisted"}>
          <path class="dots-in" d={circlesPath(kept, 1)} />
          <path class="dots-out" d={circlesPath(dropped, OUT_SCALE)} />
          <path class="crosses" d={crossesPath(wrong)} />
        </g>
      );
    };
    return [layer(false), layer(true)];
  }, [dots, shown, errors, listed]);

  return (
    <>
      <circle class="ring" cx={ring.x} cy={ring.y} r={ring.r} />
      {[...inside, ...outside].map(({ x, y, r, pages }) => (
        <circle class={2 * countInside(pages, shown) > pages.length ? "bubble in" : "bubble"} cx={x} cy={y} r={r + 2} />
      ))}
      <LinkLines layout={layout} editor={editor} />
      {layers}
      {seed && <circle class="seed" cx={seed.x} cy={seed.y} r={Math.max(6, seed.r + 1)} />}
    </>
  );
}

/** A line from the ring to each outside bubble, wider the more of the site's links lead there. */
function LinkLines({ layout: { ring, outside }, editor }: Pick<Props, "layout" | "editor">): VNode {
  const links = useMemo(
    () => outside.map(({ pages }) => pages.reduce((sum, page) => sum + (editor.explain(page).linksFromSite ?? 0), 0)),
    [outside, editor],
  );
  const most = Math.max(...links);
  return (
    <g class="link-lines">
      {outside.map(({ x, y, r }, at) => {
        const distance = Math.hypot(x - ring.x, y - ring.y);
        const point = (along: number): string =>
          `${ring.x + ((x - ring.x) * along) / distance} ${ring.y + ((y - ring.y) * along) / distance}`;
        const width = 1 + WIDEST_LINK_LINE * Math.sqrt(links[at] / most);
        return links[at] > 0 && <path d={`M${point(ring.r)}L${point(distance - r)}`} stroke-width={width} />;
      })}
    </g>
  );
}

/** Sets a bubble's pages out as a sunflower does its seeds: the surest in the middle, the borderline at the rim. */
export function dotsOf(bubble: PlacedBubble, editor: SiteEditor): Dot[] {
  const rank = (page: number): number => (page === editor.site.seedPage ? 2 : editor.certainty(page));
  const pages = bubble.pages.toSorted((a, b) => rank(b) - rank(a));
  const count = Math.min(pages.length, Math.ceil((Math.PI * bubble.r ** 2) / SMALLEST_DOT_AREA));
  const spacing = bubble.r / (Math.sqrt(count) + 0.9);
  return Array.from({ length: count }, (_, index) => {
    const distance = index === 0 ? 0 : spacing * Math.sqrt(index + 1);
    return {
      page: pages[Math.floor((index * pages.length) / count)],
      x: bubble.x + distance * Math.cos(index * GOLDEN_ANGLE),
      y: bubble.y + distance * Math.sin(index * GOLDEN_ANGLE),
      r: spacing * 0.62,
    };
  });
}

/** One SVG path for many dots: an element for each would make a large crawl slow. */
function circlesPath(dots: readonly Shape[], scale: number): string {
  const circle = ({ x, y, r }: Shape): string => {
    const [radius, diameter] = [(r * scale).toFixed(1), (2 * Number((r * scale).toFixed(1))).toFixed(1)];
    const arc = `a${radius} ${radius} 0 1 0`;
    return `M${(x - r * scale).toFixed(1)} ${y.toFixed(1)}${arc} ${diameter} 0${arc} -${diameter} 0`;
  };
  return dots.map(circle).join("");
}

function crossesPath(dots: readonly Shape[]): string {
  const cross = ({ x, y, r }: Shape): string => {
    const arm = Math.max(2.5, r * 0.9);
    return `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  };
  return dots.map(cross).join("");
}
