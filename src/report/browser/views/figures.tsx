import type { ComponentChildren, VNode } from "preact";
import prettyBytes from "pretty-bytes";
import { counted } from "../../../run/wording.js";
import type { SiteData } from "../../data.js";
import { fromRuns } from "../../runs.js";
import { count, difference, percent } from "../format.js";
import { countIn, sizeText } from "../review/pages.js";
import type { Review } from "../review/review.js";

export function Figures({ review, crawlBytes }: { review: Review; crawlBytes: number }): VNode {
  const { site, table } = review;
  const shown = review.shown.value;
  const inside = table.all.filter((page) => shown[page]);
  const changed = review.differingFrom(review.found).length > 0;
  const byPrefix = fromRuns(site.prefixRule);
  const agreed = countIn(byPrefix, shown);
  return (
    <dl class="figures">
      <Figure name="Pages in the site" value={count(inside.length)}>
        of {count(table.all.length)} in the crawl
      </Figure>
      <Figure name="Size, with assets" value={sizeText(inside, site, table, changed)}>
        of {prettyBytes(crawlBytes)} in the crawl
      </Figure>
      <Confidence site={site} />
      <Figure name="Against the prefix rule" value={difference(inside.length - agreed, byPrefix.length - agreed)}>
        which keeps {counted(byPrefix.length, "page")}
      </Figure>
      {site.labels && <Agreement review={review} labels={site.labels} />}
    </dl>
  );
}

function Confidence({ site: { confidence, doubtful } }: { site: SiteData }): VNode {
  if (confidence === null) {
    return (
      <Figure name="Confidence" value="None">
        this method gives none
      </Figure>
    );
  }
  return (
    <Figure name="Confidence" value={percent(confidence)} alert={doubtful}>
      {doubtful ? "doubtful: check this boundary" : <Meter fraction={confidence} />}
    </Figure>
  );
}

function Agreement({ review, labels }: { review: Review; labels: NonNullable<SiteData["labels"]> }): VNode {
  const errors = [...review.errors.value];
  const wronglyIn = countIn(errors, review.shown.value);
  const rightlyIn = countIn(fromRuns(labels.inside), review.shown.value);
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
