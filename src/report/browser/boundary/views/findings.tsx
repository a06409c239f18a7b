// What the run says of one site: why to review it, why this boundary, which others there are, and likely traps.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../../../../run/wording.js";
import type { AlternativeData } from "../../../boundary-data.js";
import { sizeOf, unpackRows } from "../../../row-set.js";
import { Warnings } from "../../parts.js";
import { count } from "../../text.js";
import type { Listing } from "../listing.js";
import { countInside } from "../row-table.js";
import type { SiteEditor } from "../site-editor.js";
import type { Workspace } from "../workspace.js";

export function Cautions({ editor: { site }, workspace }: { editor: SiteEditor; workspace: Workspace }): VNode {
  const reasons = site.review.map(({ message }) => message);
  // If there is a front page, it has the warnings about the whole crawl.
  const warnings = workspace.data.warnings.filter(
    ({ seed, message }) => (!workspace.hasFrontPage || seed === site.seed) && !reasons.includes(message),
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

export function Evidence({ editor }: { editor: SiteEditor }): VNode {
  const { method, parameters } = editor.site;
  const alternative = editor.isLabelling ? undefined : editor.corrections.boundary.value;
  const settings = Object.entries(parameters).map(
    ([name, value]) => `${name} ${typeof value === "number" ? Number(value.toPrecision(6)) : String(value)}`,
  );
  return (
    <section class="why" tabIndex={0}>
      <h2>{alternative ? `Why alternative ${alternative.id}, which you chose` : "Why this boundary"}</h2>
      <ul class="evidence">
        {(alternative ?? editor.site).evidence.map((line) => (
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

export function Alternatives({ editor }: { editor: SiteEditor }): VNode | null {
  const { site, preview, corrections } = editor;
  if (site.alternatives.length === 0 || editor.isLabelling) return null;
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

export function Traps({ editor, listing }: { editor: SiteEditor; listing: Listing }): VNode | null {
  const { traps } = editor.table.data;
  const subsets = useMemo(
    () =>
      traps
        .map(({ pattern, reason, pages }) => ({ name: pattern, reason, pages: unpackRows(pages) }))
        .sort(
          (a, b) => countInside(b.pages, editor.corrections.found) - countInside(a.pages, editor.corrections.found),
        ),
    [traps, editor],
  );
  if (subsets.length === 0) return null;
  return (
    <section class="card notice">
      <h2>Likely crawler traps</h2>
      <ul>
        {subsets.map((subset) => (
          <li>
            <span>
              <bdi class="url">{subset.name}</bdi> <span class="quiet">{subset.reason}</span>
            </span>
            <span>
              {counted(subset.pages.length, "page")}, {count(countInside(subset.pages, editor.shown.value))} in the site
            </span>
            <button aria-pressed={listing.subset.value === subset} onClick={() => listing.pick(subset)}>
              List them
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
