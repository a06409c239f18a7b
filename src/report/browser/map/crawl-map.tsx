import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Listing } from "../review/listing.js";
import type { Review } from "../review/review.js";
import { useWidth } from "../use-width.js";
import { dotsOf, type Dot } from "./dots.js";
import { Drawing } from "./drawing.js";
import { islandsOf, type Island } from "./islands.js";
import { Labels } from "./labels.js";
import { layOut } from "./layout.js";
import type { Shape } from "./shapes.js";

interface Props {
  review: Review;
  listing: Listing;
}

const HEIGHT = 520;
const MOST_ISLANDS_INSIDE = 4;
/** The width, in pixels, that the map needs for each island outside. */
const WIDTH_OF_AN_ISLAND = 64;

export function CrawlMap({ review, listing }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  return (
    <figure class="card map" aria-label="Map of the crawl">
      <div ref={frame} class="frame" style={{ height: `${HEIGHT}px` }}>
        {width > 0 && <Picture review={review} listing={listing} width={width} />}
      </div>
      <figcaption>
        <span class="key ring-key">Boundary as found</span>
        <span class="key in-key">Page in</span>
        <span class="key out-key">Page out</span>
        <span class="key link-key">Links from the site</span>
        {review.labelling.hasLabels.value && <span class="key error-key">Label error</span>}
      </figcaption>
    </figure>
  );
}

/** The layout follows the boundary as found, so that a correction changes colours and moves nothing. */
function Picture({ review, listing, width }: Props & { width: number }): VNode {
  const { table, site } = review;
  const { found } = review.corrections;
  const { layout, islands, dots } = useMemo(() => {
    // The seed is the middle of the map even where an override has put it out.
    const side = (inside: boolean): number[] =>
      table.pages.filter((page) => (found[page] === 1 || page === site.seedPage) === inside);
    const seedHost = table.addresses[site.seedPage].replace(/\/.*/s, "/");
    const holdsSeed = ({ pages }: Island): number => Number(pages.includes(site.seedPage));
    const layout = layOut(
      islandsOf(side(true), table, seedHost, MOST_ISLANDS_INSIDE).sort((a, b) => holdsSeed(b) - holdsSeed(a)),
      islandsOf(side(false), table, seedHost, Math.floor(width / WIDTH_OF_AN_ISLAND)),
      { width, height: HEIGHT },
    );
    const islands = [...layout.inside, ...layout.outside];
    return { layout, islands, dots: islands.flatMap((island) => dotsOf(island, review)) };
  }, [review, width]);

  const pointed = useSignal<Dot | undefined>(undefined);
  const pick = (event: MouseEvent): void => {
    const island = islands.find(isUnder(event, 1));
    if (island) listing.pick(island);
    else listing.part.value = null;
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
        <Drawing layout={layout} dots={dots} review={review} listing={listing} />
      </svg>
      <Labels layout={layout} listing={listing} />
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
