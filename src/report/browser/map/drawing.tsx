import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Listing } from "../review/listing.js";
import { countIn } from "../review/table.js";
import type { Review } from "../review/review.js";
import { circlesPath, crossesPath, type Dot } from "./dots.js";
import type { Layout } from "./layout.js";

interface Props {
  layout: Layout;
  dots: readonly Dot[];
  review: Review;
  listing: Listing;
}

/** Pages out are smaller as well as greyer, so that the map reads without colour. */
const OUT_SCALE = 0.62;
const WIDEST_SPOKE = 7;

export function Drawing({ layout, dots, review, listing }: Props): VNode {
  const { ring, inside, outside } = layout;
  const [shown, errors, listed] = [review.shown.value, review.errors.value, listing.rows.value];
  const seed = dots.find(({ page }) => page === review.site.seedPage);

  const layers = useMemo(() => {
    const layer = (members: readonly Dot[], className: string): VNode => {
      const right = members.filter(({ page }) => !errors.has(page));
      return (
        <g class={className}>
          <path
            class="dots-in"
            d={circlesPath(
              right.filter(({ page }) => shown[page]),
              1,
            )}
          />
          <path
            class="dots-out"
            d={circlesPath(
              right.filter(({ page }) => !shown[page]),
              OUT_SCALE,
            )}
          />
          <path class="crosses" d={crossesPath(members.filter(({ page }) => errors.has(page)))} />
        </g>
      );
    };
    const inList = new Set(listed);
    return [
      layer(
        dots.filter(({ page }) => !inList.has(page)),
        "unlisted",
      ),
      layer(
        dots.filter(({ page }) => inList.has(page)),
        "listed",
      ),
    ];
  }, [dots, shown, errors, listed]);

  return (
    <>
      <circle class="ring" cx={ring.x} cy={ring.y} r={ring.r} />
      {[...inside, ...outside].map(({ x, y, r, pages }) => (
        <circle class={2 * countIn(pages, shown) > pages.length ? "island in" : "island"} cx={x} cy={y} r={r + 2} />
      ))}
      <Spokes layout={layout} review={review} />
      {layers}
      {seed && <circle class="seed" cx={seed.x} cy={seed.y} r={Math.max(6, seed.r + 1)} />}
    </>
  );
}

function Spokes({ layout: { ring, outside }, review }: Pick<Props, "layout" | "review">): VNode {
  const links = useMemo(
    () => outside.map(({ pages }) => pages.reduce((sum, page) => sum + (review.explain(page).linksFromSite ?? 0), 0)),
    [outside, review],
  );
  const most = Math.max(...links);
  return (
    <g class="spokes">
      {outside.map(({ x, y, r }, at) => {
        const distance = Math.hypot(x - ring.x, y - ring.y);
        const point = (along: number): string =>
          `${ring.x + ((x - ring.x) * along) / distance} ${ring.y + ((y - ring.y) * along) / distance}`;
        const width = 1 + WIDEST_SPOKE * Math.sqrt(links[at] / most);
        return links[at] > 0 && <path d={`M${point(ring.r)}L${point(distance - r)}`} stroke-width={width} />;
      })}
    </g>
  );
}
