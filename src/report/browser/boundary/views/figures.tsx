// The row of figures above a site, which follow the corrections.
import type { VNode } from "preact";
import prettyBytes from "pretty-bytes";
import { counted } from "../../../../run/wording.js";
import type { SiteData } from "../../../boundary-data.js";
import { overlap, packSortedRows, sizeOf, type RowSet } from "../../../row-set.js";
import { Figure } from "../../parts.js";
import { count, difference, percent } from "../../text.js";
import { countInside, type RowTable } from "../row-table.js";
import type { SiteEditor } from "../site-editor.js";

interface Totals {
  pages: number;
  documents: number;
  /** Only the run knows which assets a page needs, so after a change this is an estimate. */
  bytes: number;
  versusPrefix: [added: number, removed: number];
}

export function Figures({ editor }: { editor: SiteEditor }): VNode {
  const { site, table } = editor;
  const shown = editor.shown.value;
  const { pages, documents, bytes, versusPrefix } = totalsOf(
    packSortedRows(table.all.filter((row) => shown[row])),
    site,
    table,
  );
  const isEstimate = editor.differingFrom(editor.corrections.found).length > 0;
  return (
    <dl class="figures">
      <Figure name="Pages in the site" value={pages}>
        of {count(table.pages.length)} in the crawl
      </Figure>
      {table.documents.length > 0 && (
        <Figure name="Documents" value={documents}>
          of {count(table.documents.length)} in the crawl
        </Figure>
      )}
      <Figure name="Size, with assets" value={`${isEstimate ? "≈ " : ""}${prettyBytes(bytes)}`}>
        of {prettyBytes(table.data.bytes)} in the crawl
      </Figure>
      <Confidence editor={editor} />
      <Figure name="Against the prefix rule" value={difference(...versusPrefix)}>
        which keeps {counted(sizeOf(site.prefixRule), "page")}
      </Figure>
      {editor.labelling.hasLabels.value && <Agreement editor={editor} />}
    </dl>
  );
}

function Confidence({ editor }: { editor: SiteEditor }): VNode {
  const { confidence, doubtful, parameters } = editor.site;
  if (confidence === null) {
    return (
      <Figure name="Confidence" value="None">
        {"alternative" in parameters ? "you chose this boundary" : "this method gives none"}
      </Figure>
    );
  }
  if (isCorrected(editor.site, editor)) {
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

function Agreement({ editor }: { editor: SiteEditor }): VNode {
  const [errors, shown, labels] = [[...editor.errors.value], editor.shown.value, editor.labelling.ticks.value];
  const wronglyIn = countInside(errors, shown);
  const rightlyIn = countInside(
    editor.table.pages.filter((page) => labels[page] === 1),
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

export function Meter({ fraction }: { fraction: number }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: percent(fraction, 1) }} />
    </span>
  );
}

export function totalsOf(inside: RowSet, site: SiteData, table: RowTable): Totals {
  const [pages, agreed] = [overlap(inside, [0, table.pages.length]), overlap(inside, site.prefixRule)];
  return {
    pages,
    documents: sizeOf(inside) - pages,
    bytes: Math.max(0, site.otherBytes + table.bytesOf(inside)),
    versusPrefix: [pages - agreed, sizeOf(site.prefixRule) - agreed],
  };
}

/** Whether the pages on the screen are no longer those in which the method had its confidence. */
export function isCorrected(site: SiteData, editor: SiteEditor | undefined): boolean {
  if (site.isOverridden || !editor || editor.isLabelling) return site.isOverridden;
  return editor.differingFrom(editor.corrections.found, editor.table.pages).length > 0;
}
