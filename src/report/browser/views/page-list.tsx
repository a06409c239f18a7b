import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../../../run/wording.js";
import { count } from "../format.js";
import type { Listing, Tab } from "../review/listing.js";
import type { Review } from "../review/review.js";
import { PageRow } from "./page-row.js";
import { Rows } from "./rows.js";

interface Props {
  review: Review;
  listing: Listing;
}

const TABS: [Tab, string][] = [
  ["all", "All"],
  ["in", "In"],
  ["out", "Out"],
  ["prefix", "Unlike the prefix rule"],
  ["errors", "Label errors"],
  ["changed", "Changed"],
];

export function PageList({ review, listing }: Props): VNode {
  const pages = listing.pages.value;
  const part = listing.part.value;
  const cursor = useSignal(0);
  // Another set of pages is a new list, read from its top.
  const edition = useMemo(() => {
    cursor.value = 0;
    return Symbol();
  }, [pages, cursor]);

  return (
    <section class="card pages">
      <Filters review={review} listing={listing} />
      <div class="card-head listed">
        <span class="quiet">
          {counted(pages.length, "page")}, {firstListed(review)} first
        </span>
        {part && (
          <button
            class="chip"
            onClick={() => (listing.part.value = null)}
            aria-label={`Stop showing only ${part.name}`}
          >
            <bdi>{part.name}</bdi> ✕
          </button>
        )}
        <span class="bulk">
          <button onClick={() => review.mark(pages, true)}>Mark all in</button>
          <button onClick={() => review.mark(pages, false)}>Mark all out</button>
        </span>
      </div>
      {pages.length === 0 && <p class="empty quiet">No page matches.</p>}
      <Rows
        key={edition}
        role="listbox"
        label="Pages"
        rows={pages}
        rowHeight={56}
        cursor={cursor}
        onFlip={(page) => review.flip([page])}
        onMark={(page, inside) => review.mark([page], inside)}
      >
        {(page, attributes) => <PageRow key={page} page={page} review={review} attributes={attributes} />}
      </Rows>
    </section>
  );
}

function firstListed({ preview, site }: Review): string {
  if (preview.value) return "the preview's changes";
  return site.labels ? "errors and borderline" : "borderline";
}

function Filters({ review, listing }: Props): VNode {
  const enterList = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    document.querySelector<HTMLElement>(".pages .rows")?.focus();
  };
  return (
    <>
      <div class="card-head">
        <h2>Pages</h2>
        <input
          id="search"
          type="search"
          aria-label="Search pages"
          placeholder="Search titles, addresses and reasons"
          spellcheck={false}
          value={listing.query}
          onInput={({ currentTarget }) => (listing.query.value = currentTarget.value)}
          onKeyDown={enterList}
        />
      </div>
      <div class="tabs" role="group" aria-label="Which pages to list">
        {TABS.filter(([name]) => name !== "errors" || review.site.labels).map(([name, label]) => (
          <button aria-pressed={listing.tab.value.name === name} onClick={() => (listing.tab.value = { name })}>
            {label} <span class="quiet">{count(listing.tabs.value[name].length)}</span>
          </button>
        ))}
      </div>
    </>
  );
}
