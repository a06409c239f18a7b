import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { BoundaryData } from "../../data.js";
import { CrawlMap } from "../map/crawl-map.js";
import { Listing } from "../review/listing.js";
import type { Review } from "../review/review.js";
import { Alternatives, PreviewBar } from "./alternatives.js";
import { Figures } from "./figures.js";
import { Evidence, Headline } from "./headline.js";
import { PageList } from "./page-list.js";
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

function handleShortcut(event: KeyboardEvent, review: Review): void {
  if (event.target instanceof HTMLInputElement || event.altKey) return;
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  if (command ? key === "z" && !event.shiftKey : key === "u") review.undo();
  else if (command ? key === "z" || key === "y" : key === "r") review.redo();
  else if (key === "/") document.getElementById("search")?.focus();
  else if (key === "escape") review.preview.value = null;
  else return;
  event.preventDefault();
}

export function SiteView({ review, data }: { review: Review; data: BoundaryData }): VNode {
  const listing = useMemo(() => new Listing(review), [review]);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handleShortcut(event, review);
    addEventListener("keydown", listener);
    return () => {
      removeEventListener("keydown", listener);
      review.preview.value = null;
    };
  }, [review]);

  return (
    <main>
      <Headline review={review} files={data.files} />
      <Figures review={review} crawlBytes={data.bytes} />
      <div class="summary">
        <div class="card findings">
          <Evidence site={review.site} />
          <Alternatives review={review} />
        </div>
        <CrawlMap review={review} listing={listing} />
      </div>
      <Traps traps={data.traps} review={review} listing={listing} />
      <div class="workbench">
        <Tree review={review} listing={listing} />
        <PageList review={review} listing={listing} />
      </div>
      <footer>
        <p class="keys">
          {KEYS.map(([key, meaning]) => (
            <span>
              <kbd>{key}</kbd> {meaning}
            </span>
          ))}
        </p>
        <p>
          To apply your corrections, download them and run the same command again with{" "}
          <code>--overrides overrides.csv</code>. This page keeps nothing once it is closed.
        </p>
      </footer>
      <PreviewBar review={review} />
    </main>
  );
}
