import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { AlternativeData } from "../../data.js";
import { fromRuns } from "../../runs.js";
import { count } from "../format.js";
import { countIn } from "../review/pages.js";
import type { Review } from "../review/review.js";

export function Alternatives({ review }: { review: Review }): VNode | null {
  const { alternatives, site } = review;
  if (alternatives.length === 0) return null;
  const foundSize = fromRuns(site.inside).length;

  const toggle = (alternative: AlternativeData): void => {
    review.preview.value = review.preview.value === alternative ? null : alternative;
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
              <b>
                {size < foundSize ? "Narrower" : "Wider"}: {counted(size, "page")}
              </b>{" "}
              <span class="quiet">{alternative.evidence.at(0)}</span>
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
          Preview of alternative {alternative.id}: {counted(added, "page")} added, {count(changing.length - added)}{" "}
          removed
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
