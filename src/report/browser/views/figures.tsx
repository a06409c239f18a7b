import type { ComponentChildren, VNode } from "preact";
import prettyBytes from "pretty-bytes";
import { counted } from "../../../run/wording.js";
import type { SiteData } from "../../data.js";
import { overlap, sizeOf, toRuns, type Runs } from "../../runs.js";
import { count, difference, percent } from "../format.js";
import type { Review } from "../review/review.js";
import { countIn, type Table } from "../review/table.js";

interface Totals {
  pages: number;
  documents: number;
  /** Only the run knows which assets a page needs, so after a change this is an estimate. */
  bytes: number;
  versusPrefix: [added: number, removed: number];
}

export function totalsOf(inside: Runs, site: SiteData, table: Table): Totals {
  const [pages, agreed] = [overlap(inside, [0, table.pages.length]), overlap(inside, site.prefixRule)];
  return {
    pages,
    documents: sizeOf(inside) - pages,
    bytes: Math.max(0, site.otherBytes + table.bytesOf(inside)),
    versusPrefix: [pages - agreed, sizeOf(site.prefixRule) - agreed],
  };
}

/** Whether the pages on the screen are no longer those in which the method had its confidence. */
export function isCorrected(site: SiteData, review: Review | undefined): boolean {
  if (site.isOverridden || !review || review.isLabelling) return site.isOverridden;
  return review.differingFrom(review.corrections.found, review.table.pages).length > 0;
}

export function Figures({ review }: { review: Review }): VNode {
  const { site, table } = review;
  const shown = review.shown.value;
  const { pages, documents, bytes, versusPrefix } = totalsOf(
    toRuns(table.all.filter((row) => shown[row])),
    site,
    table,
  );
  const isEstimate = review.differingFrom(review.corrections.found).length > 0;
  return (
    <dl class="figures">
      <Figure name="Pages in the site" value={count(pages)}>
        of {count(table.pages.length)} in the crawl
      </Figure>
      {table.documents.length > 0 && (
        <Figure name="Documents" value={count(documents)}>
          of {count(table.documents.length)} in the crawl
        </Figure>
      )}
      <Figure name="Size, with assets" value={`${isEstimate ? "≈ " : ""}${prettyBytes(bytes)}`}>
        of {prettyBytes(table.data.bytes)} in the crawl
      </Figure>
      <Confidence review={review} />
      <Figure name="Against the prefix rule" value={difference(...versusPrefix)}>
        which keeps {counted(sizeOf(site.prefixRule), "page")}
      </Figure>
      {review.labelling.hasLabels.value && <Agreement review={review} />}
    </dl>
  );
}

function Confidence({ review }: { review: Review }): VNode {
  const { confidence, doubtful, parameters } = review.site;
  if (confidence === null) {
    return (
      <Figure name="Confidence" value="None">
        {"alternative" in parameters ? "you chose this boundary" : "this method gives none"}
      </Figure>
    );
  }
  if (isCorrected(review.site, review)) {
    return (
      <Figure name="Confidence" value="None">
        the method had {percent(confidence)} in its own boundary
      </Figure>
    );
  }
  return (
    <Figure name="Confidence" value={percent(confidence)} alert={doubtful}>
      {doubtful ? "doubtful: check this boundary" : <Meter fraction={confidence} />}
    </Figure>
  );
}

function Agreement({ review }: { review: Review }): VNode {
  const [errors, shown, labels] = [[...review.errors.value], review.shown.value, review.labelling.ticks.value];
  const wronglyIn = countIn(errors, shown);
  const rightlyIn = countIn(
    review.table.pages.filter((page) => labels[page] === 1),
    shown,
  );
  const f1 = rightlyIn && (2 * rightlyIn) / (2 * rightlyIn + errors.length);
  return (
    <Figure
      name={`Against the labels: F1 ${percent(f1, 1)}`}
      value={counted(errors.length, "error")}
      alert={errors.length > 0}
    >
      {count(wronglyIn)} wrongly in, {count(errors.length - wronglyIn)} wrongly out
    </Figure>
  );
}

function Figure(props: { name: string; value: string; alert?: boolean; children: ComponentChildren }): VNode {
  return (
    <div class={props.alert ? "alert" : ""}>
      <dt>{props.name}</dt>
      <dd class="value">{props.value}</dd>
      <dd>{props.children}</dd>
    </div>
  );
}

export function Meter({ fraction }: { fraction: number }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: percent(fraction, 1) }} />
    </span>
  );
}
