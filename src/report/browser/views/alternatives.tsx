import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { AlternativeData } from "../../data.js";
import { fromRuns } from "../../runs.js";
import { difference } from "../format.js";
import type { Listing } from "../review/listing.js";
import { countIn } from "../review/pages.js";
import type { Review } from "../review/review.js";

export function Alternatives({ review, listing }: { review: Review; listing: Listing }): VNode | null {
  const { alternatives, inside } = review.site;
  if (alternatives.length === 0) return null;
  const foundSize = fromRuns(inside).length;

  const toggle = (alternative: AlternativeData): void => {
    const opening = review.preview.value !== alternative;
    review.preview.value = opening ? alternative : null;
    listing.part.value = null;
    if (opening) {
      listing.pick({
        name: `What alternative ${alternative.id} changes`,
        pages: review.differingFrom(review.corrected.value),
      });
    }
  };
  return (
    <section>
      <h2>Preview another boundary</h2>
      <div class="choices">
        {alternatives.map((alternative) => {
          const size = fromRuns(alternative.inside).length;
          return (
            <button
              aria-pressed={review.preview.value === alternative}
              onClick={() => toggle(alternative)}
              title={alternative.evidence.join("\n")}
            >
              {size < foundSize ? "Narrower" : "Wider"} <span class="quiet">{counted(size, "page")}</span>
            </button>
          );
        })}
      </div>
    </section>
  );
}

export function PreviewBar({ review }: { review: Review }): VNode | null {
  const alternative = review.preview.value;
  if (!alternative) return null;
  const changing = review.differingFrom(review.corrected.value);
  const added = countIn(changing, review.shown.value);
  return (
    <aside class="preview" aria-label="Preview" aria-live="polite">
      <p>
        <b>
          Preview of alternative {alternative.id}: {difference(added, changing.length - added)}
        </b>
        <span class="quiet">{alternative.evidence.join(" · ")}</span>
      </p>
      <button class="primary" onClick={() => review.usePreview()}>
        Use this boundary
      </button>
      <button onClick={() => (review.preview.value = null)}>Close</button>
    </aside>
  );
}
