// What the run says of one site: why to review it, why this boundary, and which others there are.
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { AlternativeData } from "../../data.js";
import { sizeOf } from "../../runs.js";
import type { Desk } from "../review/desk.js";
import type { Review } from "../review/review.js";
import { Warnings } from "../warnings.js";

export function Cautions({ review: { site }, desk }: { review: Review; desk: Desk }): VNode {
  const reasons = site.review.map(({ message }) => message);
  // Beside a front page, the warnings about the whole crawl are there.
  const warnings = desk.data.warnings.filter(
    ({ seed, message }) => (!desk.hasFrontPage || seed === site.seed) && !reasons.includes(message),
  );
  return (
    <>
      {reasons.length > 0 && (
        <section class="card notice">
          <h2>Why to review this site</h2>
          {reasons.map((reason) => (
            <p>
              <bdi>{reason}</bdi>
            </p>
          ))}
        </section>
      )}
      <Warnings warnings={warnings} />
    </>
  );
}

export function Evidence({ review }: { review: Review }): VNode {
  const { method, parameters } = review.site;
  const alternative = review.isLabelling ? undefined : review.corrections.boundary.value;
  const settings = Object.entries(parameters).map(
    ([name, value]) => `${name} ${typeof value === "number" ? Number(value.toPrecision(6)) : String(value)}`,
  );
  return (
    <section class="why" tabIndex={0}>
      <h2>{alternative ? `Why alternative ${alternative.id}, which you chose` : "Why this boundary"}</h2>
      <ul class="evidence">
        {(alternative ?? review.site).evidence.map((line) => (
          <li>{line}</li>
        ))}
        <li class="quiet">
          Found by the method <b>{method}</b>
          {settings.length > 0 && `, with ${settings.join(", ")}`}.
        </li>
      </ul>
    </section>
  );
}

export function Alternatives({ review }: { review: Review }): VNode | null {
  const { site, preview, corrections } = review;
  if (site.alternatives.length === 0 || review.isLabelling) return null;
  const foundSize = sizeOf(site.boundary);
  const isPreviewed = (alternative: AlternativeData | undefined): boolean =>
    preview.value !== null && preview.value.alternative === alternative;
  const nameOf = ({ pageCount }: AlternativeData): string =>
    `${pageCount < foundSize ? "Narrower" : "Wider"}: ${counted(pageCount, "page")}`;
  return (
    <section>
      <h2>Preview another boundary</h2>
      <div class="choices">
        {[undefined, ...site.alternatives].map((alternative) => (
          <button
            aria-pressed={isPreviewed(alternative)}
            onClick={() => (preview.value = isPreviewed(alternative) ? null : { alternative })}
            hidden={!alternative && corrections.edits.value.every((edit) => "rows" in edit)}
          >
            <b>{alternative ? nameOf(alternative) : `As found: ${counted(foundSize, "page")}`}</b>{" "}
            {alternative === corrections.boundary.value && <span class="tag changed">in use</span>}{" "}
            <span class="quiet">{alternative?.evidence.at(0)}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
