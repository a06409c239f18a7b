import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../run/wording.js";
import { Address, Title } from "../collection.js";
import { useWidth } from "../parts.js";
import { count } from "../text.js";
import { Measures } from "./outline.js";
import type { NestedSite, SitePicker } from "./picker.js";
import { layOutTreemap, captionsOf, type Box } from "./treemap-layout.js";

/** In pixels. A picture holds no more boxes than can be read, and the other sites are a page further on. */
const SIZES = { leastHeight: 110, usualHeight: 520, meanArea: 7000, roomyArea: 16_000 };

/** As the stylesheet has them. */
const TEXT = { line: 15, margin: 8 };

/** The outline's results as boxes, the largest first. All that a pointer can do here, keys can do in the outline. */
export function Treemap({ picker }: { picker: SitePicker }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const results = picker.results.value;
  const ranked = useMemo(() => results.toSorted((a, b) => b.totalPages - a.totalPages), [results]);
  const names = useMemo(() => captionsOf(picker.sites), [picker]);
  const [wanted, setFirst] = useState(0);
  useLayoutEffect(() => setFirst(0), [results]);
  const pointed = useSignal<NestedSite | undefined>(undefined);

  const room = Math.max(1, Math.floor((width * SIZES.usualHeight) / SIZES.meanArea));
  const first = wanted < ranked.length ? wanted : 0;
  const shown = ranked.slice(first, first + room);
  const needed = SIZES.leastHeight + ((ranked.length - 1) * SIZES.roomyArea) / (width || 1);
  const usual = Math.round(Math.min(SIZES.usualHeight, Math.max(SIZES.leastHeight, needed)));
  const boxes = width > 0 && shown.length > 0 ? layOutTreemap(picker.sites, shown, width, usual) : [];
  const height = Math.max(usual, ...boxes.map((box) => box.top + box.height));
  const ticked = picker.ticked.value;
  return (
    <section class={height > SIZES.usualHeight ? "card picture tall" : "card picture"}>
      <div class="card-head">
        <h2>Tree of sites</h2>
        {ranked.length > room && (
          <span class="together">
            <span class="quiet">
              {count(first + 1)}–{count(first + shown.length)} of {count(ranked.length)}
            </span>
            <button disabled={first === 0} onClick={() => setFirst(Math.max(0, first - room))}>
              Larger
            </button>
            <button disabled={first + room >= ranked.length} onClick={() => setFirst(first + room)}>
              Smaller
            </button>
          </span>
        )}
      </div>
      <div
        class="boxes"
        ref={frame}
        style={{ height: `${height}px` }}
        role="img"
        aria-label={`${counted(shown.length, "site")} as boxes within boxes. The outline lists them too.`}
      >
        {boxes.map((box) => (
          <SiteBox
            key={box.site.index}
            box={box}
            name={names.get(box.site) ?? ""}
            within={width}
            isTicked={ticked.has(box.site)}
            onPoint={() => (pointed.value = box.site)}
            onClick={({ shiftKey }) =>
              picker.tick(shiftKey ? picker.withDescendants(box.site) : [box.site], !ticked.has(box.site))
            }
          />
        ))}
      </div>
      <Caption site={pointed.value} />
    </section>
  );
}

interface SiteBoxProps {
  box: Box;
  name: string;
  /** The picture's width. Boxes are placed by their share of it, so that they also fit on paper. */
  within: number;
  isTicked: boolean;
  onPoint: () => void;
  onClick: (event: MouseEvent) => void;
}

function SiteBox({ box, name, within, isTicked, onPoint, onClick }: SiteBoxProps): VNode {
  const { site, isFrame, left, top, width, height } = box;
  const share = (pixels: number): string => `${(100 * pixels) / within}%`;
  return (
    <div
      class={["box", isFrame && "frame", isTicked && "ticked", site.doubtful && "doubtful"].filter(Boolean).join(" ")}
      style={{ left: share(left), width: share(width), top: `${top}px`, height: `${height}px` }}
      onPointerEnter={onPoint}
      onClick={onClick}
    >
      <span style={{ "--lines": isFrame ? 1 : Math.max(1, Math.floor((height - TEXT.margin) / TEXT.line)) }}>
        <b>
          <bdi>{name}</bdi>
        </b>{" "}
        <span class="quiet">{counted(site.pageCount, "page")}</span>
      </span>
    </div>
  );
}

function Caption({ site }: { site: NestedSite | undefined }): VNode {
  return (
    <div class="caption">
      <p class="quiet">
        A site lies in its parent, and grows with its pages. A dashed one is doubtful.{" "}
        <span class="on-screen">Click to tick it; with Shift, also those inside.</span>
      </p>
      {site && (
        <p class="on-screen">
          <b>
            <Title of={site} />
          </b>{" "}
          <Address url={site.seed} /> <Measures site={site} />
        </p>
      )}
    </div>
  );
}
