// The map of a crawl: a dot for each page, in bubbles, with a ring around the site. bubbles.ts sorts the pages into
// bubbles, layout.ts places those, and drawing.tsx draws them.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { counted } from "../../../../run/wording.js";
import { useWidth } from "../../parts.js";
import { count, readable } from "../../text.js";
import type { Listing } from "../listing.js";
import type { SiteEditor } from "../site-editor.js";
import { bubblesOf, type Bubble } from "./bubbles.js";
import { dotsOf, MapDrawing, type Dot } from "./drawing.js";
import { clearance, layOutMap, type MapLayout, type PlacedBubble, type Shape } from "./layout.js";

interface Props {
  editor: SiteEditor;
  listing: Listing;
}

const HEIGHT = 520;
const MOST_BUBBLES_INSIDE = 4;
/** The width, in pixels, that the map needs for each bubble outside. */
const WIDTH_OF_A_BUBBLE = 64;

export function CrawlMap({ editor, listing }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  return (
    <figure class="card map" aria-label="Map of the crawl">
      <div ref={frame} class="frame" style={{ height: `${HEIGHT}px` }}>
        {width > 0 && <MapContents editor={editor} listing={listing} width={width} />}
      </div>
      <figcaption>
        <span class="key ring-key">Boundary as found</span>
        <span class="key in-key">Page in</span>
        <span class="key out-key">Page out</span>
        <span class="key link-key">Links from the site</span>
        {editor.labelling.hasLabels.value && <span class="key error-key">Label error</span>}
      </figcaption>
    </figure>
  );
}

/** The layout follows the boundary as found, so that a correction changes colours and moves nothing. */
function MapContents({ editor, listing, width }: Props & { width: number }): VNode {
  const { table, site } = editor;
  const { found } = editor.corrections;
  const { layout, bubbles, dots } = useMemo(() => {
    // The seed is the middle of the map even where an override has put it out.
    const side = (inside: boolean): number[] =>
      table.pages.filter((page) => (found[page] === 1 || page === site.seedPage) === inside);
    const seedHost = table.addresses[site.seedPage].replace(/\/.*/s, "/");
    const holdsSeed = ({ pages }: Bubble): number => Number(pages.includes(site.seedPage));
    const layout = layOutMap(
      bubblesOf(side(true), table, seedHost, MOST_BUBBLES_INSIDE).sort((a, b) => holdsSeed(b) - holdsSeed(a)),
      bubblesOf(side(false), table, seedHost, Math.floor(width / WIDTH_OF_A_BUBBLE)),
      { width, height: HEIGHT },
    );
    const bubbles = [...layout.inside, ...layout.outside];
    return { layout, bubbles, dots: bubbles.flatMap((bubble) => dotsOf(bubble, editor)) };
  }, [editor, width]);

  const pointed = useSignal<Dot | undefined>(undefined);
  const pick = (event: MouseEvent): void => {
    const bubble = bubbles.find(isUnder(event, 1));
    if (bubble) listing.pick(bubble);
    else listing.subset.value = null;
  };

  return (
    <>
      <svg
        width={width}
        height={HEIGHT}
        aria-hidden="true"
        onClick={pick}
        onMouseMove={(event) => (pointed.value = dots.find(isUnder(event, 1.5)))}
        onMouseLeave={() => (pointed.value = undefined)}
      >
        <MapDrawing layout={layout} dots={dots} editor={editor} listing={listing} />
      </svg>
      <Captions layout={layout} listing={listing} />
      {pointed.value && (
        <p class="pointed">
          <bdi>{table.nameOf(pointed.value.page)}</bdi> <bdi class="url quiet">{table.urls[pointed.value.page]}</bdi>
        </p>
      )}
    </>
  );
}

function isUnder({ offsetX, offsetY }: MouseEvent, reach: number): (circle: Shape) => boolean {
  return ({ x, y, r }) => Math.hypot(x - offsetX, y - offsetY) <= r * reach;
}

/** Buttons and not SVG text, so that they can be reached by keyboard and cut to their width. */
function Captions({ layout, listing }: { layout: MapLayout; listing: Listing }): VNode {
  const [home] = layout.inside;
  return (
    <>
      {[...layout.inside, ...layout.outside].map((bubble) => {
        const { x, y, r, stretch } = bubble.caption;
        const description = `${readable(bubble.name)}: ${counted(bubble.pages.length, "page")}`;
        return (
          <button
            class={isCovered(bubble, layout) ? "bubble-caption covered" : "bubble-caption"}
            style={{ left: `${x}px`, top: `${y}px`, "--width": `${2 * (stretch + r) + 14}px` }}
            title={description}
            aria-label={`${description}, ${layout.inside.includes(bubble) ? "inside" : "outside"} the boundary`}
            aria-pressed={listing.subset.value?.pages === bubble.pages}
            onClick={() => listing.pick(bubble)}
          >
            <bdi>{readable(bubble.name)}</bdi> <span class="quiet">{count(bubble.pages.length)}</span>
          </button>
        );
      })}
      <span class="tag seed seed-label" style={{ left: `${home.x}px`, top: `${home.y}px` }}>
        seed
      </span>
    </>
  );
}

/** Inside the ring there is no room to spare: a caption that would cover an earlier one shows only when reached. */
function isCovered(bubble: PlacedBubble, { inside }: MapLayout): boolean {
  const earlier = inside.slice(0, Math.max(0, inside.indexOf(bubble)));
  return earlier.some(({ caption }) => clearance(caption, bubble.caption) < 0);
}
