import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../../../run/wording.js";
import type { TrapData } from "../../data.js";
import { fromRuns } from "../../runs.js";
import { count } from "../format.js";
import type { Listing } from "../review/listing.js";
import { countIn } from "../review/table.js";
import type { Review } from "../review/review.js";

export function Traps({
  traps,
  review,
  listing,
}: {
  traps: TrapData[];
  review: Review;
  listing: Listing;
}): VNode | null {
  const parts = useMemo(
    () =>
      traps
        .map(({ pattern, reason, pages }) => ({ name: pattern, reason, pages: fromRuns(pages) }))
        .sort((a, b) => countIn(b.pages, review.corrections.found) - countIn(a.pages, review.corrections.found)),
    [traps, review],
  );
  if (parts.length === 0) return null;
  return (
    <section class="card notice">
      <h2>Likely crawler traps</h2>
      <ul>
        {parts.map((part) => (
          <li>
            <span>
              <bdi class="url">{part.name}</bdi> <span class="quiet">{part.reason}</span>
            </span>
            <span>
              {counted(part.pages.length, "page")}, {count(countIn(part.pages, review.shown.value))} in the site
            </span>
            <button aria-pressed={listing.part.value === part} onClick={() => listing.pick(part)}>
              List them
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
