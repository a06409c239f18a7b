import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import { count, readable } from "../format.js";
import type { Listing } from "../review/listing.js";
import type { Layout, PlacedIsland } from "./layout.js";
import { clearance } from "./shapes.js";

/** Inside the ring there is no room to spare: a label that would cover an earlier one shows only when reached. */
function isCovered(island: PlacedIsland, { inside }: Layout): boolean {
  const earlier = inside.slice(0, Math.max(0, inside.indexOf(island)));
  return earlier.some(({ label }) => clearance(label, island.label) < 0);
}

/** Buttons and not SVG text, so that they can be reached by keyboard and cut to their width. */
export function Labels({ layout, listing }: { layout: Layout; listing: Listing }): VNode {
  const [home] = layout.inside;
  return (
    <>
      {[...layout.inside, ...layout.outside].map((island) => {
        const { x, y, r, stretch } = island.label;
        const description = `${readable(island.name)}: ${counted(island.pages.length, "page")}`;
        return (
          <button
            class={isCovered(island, layout) ? "island-label covered" : "island-label"}
            style={{ left: `${x}px`, top: `${y}px`, "--width": `${2 * (stretch + r) + 14}px` }}
            title={description}
            aria-label={`${description}, ${layout.inside.includes(island) ? "inside" : "outside"} the boundary`}
            aria-pressed={listing.part.value?.pages === island.pages}
            onClick={() => listing.pick(island)}
          >
            <bdi>{readable(island.name)}</bdi> <span class="quiet">{count(island.pages.length)}</span>
          </button>
        );
      })}
      <span class="tag seed seed-label" style={{ left: `${home.x}px`, top: `${home.y}px` }}>
        seed
      </span>
    </>
  );
}
