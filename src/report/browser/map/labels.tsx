import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import { count } from "../format.js";
import type { Listing } from "../review/listing.js";
import type { Review } from "../review/review.js";
import type { Layout } from "./layout.js";

/** In pixels. */
const NARROWEST_LABEL = 104;
const SMALLEST_LABELLED_INSIDE = 24;
const WIDTH_OF_A_CHARACTER = 6.2;

/** Keeps the end of a folder's name, which is the part that tells it from its neighbours. */
function shortened(name: string, width: number): string {
  const steps = name.split(/(?<=\/)/);
  const fits = (text: string): boolean => (text.length + 6) * WIDTH_OF_A_CHARACTER <= width;
  if (fits(name) || steps.length < 2 || !name.endsWith("/")) return name;
  const tails = steps.slice(1).map((_, at) => `/${steps.slice(at + 1).join("")}`);
  return tails.find(fits) ?? tails[tails.length - 1];
}

/** Buttons and not SVG text, so that they can be reached by keyboard and cut to their width. */
export function Labels({ layout, review, listing }: { layout: Layout; review: Review; listing: Listing }): VNode {
  const home = layout.inside.find(({ pages }) => pages.includes(review.site.seedPage));
  const labelled = layout.inside.filter((island) => island === home || island.r >= SMALLEST_LABELLED_INSIDE);
  return (
    <>
      {[...labelled, ...layout.outside].map((island) => {
        const width = Math.max(NARROWEST_LABEL, 2 * island.r + 24);
        const description = `${island.name}: ${counted(island.pages.length, "page")}`;
        return (
          <button
            class="island-label"
            style={{ left: `${island.x}px`, top: `${island.y + island.r - 5}px`, maxWidth: `${width}px` }}
            title={description}
            aria-label={`${description}, ${labelled.includes(island) ? "inside" : "outside"} the boundary`}
            aria-pressed={listing.part.value?.pages === island.pages}
            onClick={() => listing.pick(island)}
          >
            <bdi>{shortened(island.name, width)}</bdi> <span class="quiet">{count(island.pages.length)}</span>
          </button>
        );
      })}
      {home && (
        <span class="tag seed seed-label" style={{ left: `${home.x}px`, top: `${home.y}px` }}>
          seed
        </span>
      )}
    </>
  );
}
