import type { HTMLAttributes, VNode } from "preact";
import type { Review } from "../review/review.js";
import { Tick } from "./rows.js";

interface Props {
  page: number;
  review: Review;
  attributes: HTMLAttributes<HTMLDivElement>;
}

/** The address is text and never a link: it leads to the live web, not to what was archived. */
export function PageRow({ page, review, attributes }: Props): VNode {
  const { site, table, found, shown, errors } = review;
  const inside = Boolean(shown.value[page]);
  const wrong = errors.value.has(page);
  const verdict = review.explain(page);
  const reason = verdict?.reason ?? "Not scored in this report";
  return (
    <div {...attributes} role="option" aria-checked={inside} data-wrong={wrong}>
      <Tick onFlip={() => review.flip([page])} />
      <span class="title">
        <bdi title={table.titles[page]}>{table.titles[page] || <i>No title</i>}</bdi>
        {page === site.seedPage && <span class="tag seed">seed</span>}
        {shown.value[page] !== found[page] && <span class="tag changed">{inside ? "added" : "removed"}</span>}
        {wrong && <span class="tag error">✕ labelled {inside ? "out" : "in"}</span>}
      </span>
      <bdi class="url quiet" title={table.urls[page]}>
        {table.urls[page]}
      </bdi>
      <bdi class="reason quiet" title={reason}>
        {reason}
      </bdi>
      <span class={found[page] ? "score in" : "score quiet"} title="Score: 0.5 and above is in">
        {verdict?.score.toFixed(2)}
      </span>
    </div>
  );
}
