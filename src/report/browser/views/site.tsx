import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { filesText } from "../format.js";
import { CrawlMap } from "../map/crawl-map.js";
import type { Desk } from "../review/desk.js";
import { Listing } from "../review/listing.js";
import type { Review } from "../review/review.js";
import { Figures } from "./figures.js";
import { Alternatives, Cautions, Evidence } from "./findings.js";
import { SiteSteps } from "./front-page.js";
import { PageList } from "./page-list.js";
import { TaskBar } from "./toolbar.js";
import { Traps } from "./traps.js";
import { Tree } from "./tree.js";

const KEYS = [
  ["↑ ↓", "move"],
  ["← →", "close or open a folder"],
  ["Space", "flip"],
  ["I", "in"],
  ["O", "out"],
  ["/", "search"],
  ["U", "undo"],
  ["R", "redo"],
];

const COLLECTION_KEYS = [
  ["L", "looked at"],
  ["N", "next site"],
  ["P", "previous site"],
];

function handleShortcut(event: KeyboardEvent, review: Review, desk: Desk): void {
  if ((event.target instanceof HTMLInputElement && event.target.type === "search") || event.altKey) return;
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  if (command ? key === "z" && !event.shiftKey : key === "u") review.marking.undo();
  else if (command ? key === "z" || key === "y" : key === "r") review.marking.redo();
  else if (command) return;
  else if (key === "/") document.getElementById("search")?.focus();
  else if (key === "escape") review.preview.value = null;
  else if (!desk.hasFrontPage) return;
  else if (key === "l") desk.setLookedAt(review.site, !desk.lookedAt.value.has(review.site));
  else if (key === "n" || key === "p")
    document.querySelector<HTMLElement>(`[rel=${key === "n" ? "next" : "prev"}]`)?.click();
  else return;
  event.preventDefault();
}

export function SiteView({ review, desk }: { review: Review; desk: Desk }): VNode {
  const { site, table } = review;
  const listing = useMemo(() => new Listing(review), [review, review.isLabelling]);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that led here is gone, and with it the keyboard's place.
    if (desk.hasFrontPage) heading.current?.focus({ preventScroll: true });
    const listener = (event: KeyboardEvent): void => handleShortcut(event, review, desk);
    addEventListener("keydown", listener);
    return () => {
      removeEventListener("keydown", listener);
      review.preview.value = null;
    };
  }, [review]);

  return (
    <main>
      <div class="top">
        <div class="headline">
          <h1 ref={heading} tabIndex={-1}>
            <bdi>{table.nameOf(site.seedPage)}</bdi>
          </h1>
          <p>
            The site of <bdi class="url">{site.seed}</bdi> in <bdi>{filesText(table.data.files)}</bdi>
          </p>
        </div>
        {desk.hasFrontPage && <SiteSteps desk={desk} site={site} />}
      </div>
      <Cautions review={review} desk={desk} />
      <Figures review={review} />
      <div class="summary">
        <div class="card findings">
          <Evidence review={review} />
          <Alternatives review={review} />
        </div>
        <CrawlMap review={review} listing={listing} />
      </div>
      <Traps traps={table.data.traps} review={review} listing={listing} />
      <TaskBar desk={desk} />
      <div class="workbench">
        <Tree review={review} listing={listing} />
        <PageList review={review} listing={listing} />
      </div>
      <footer class="keys">
        {[...KEYS, ...(desk.hasFrontPage ? COLLECTION_KEYS : [])].map(([key, meaning]) => (
          <span>
            <kbd>{key}</kbd> {meaning}
          </span>
        ))}
      </footer>
    </main>
  );
}
