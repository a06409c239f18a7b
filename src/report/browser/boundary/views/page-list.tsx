// The list of pages and documents.
import { useSignal } from "@preact/signals";
import type { HTMLAttributes, VNode } from "preact";
import { useMemo } from "preact/hooks";
import prettyBytes from "pretty-bytes";
import { counted } from "../../../../run/wording.js";
import type { SetId } from "../../../boundary-data.js";
import { unpackRows } from "../../../row-set.js";
import { count, readable } from "../../text.js";
import { UNLABELLED } from "../labelling.js";
import type { Kind, Listing, Tab } from "../listing.js";
import type { SiteEditor } from "../site-editor.js";
import { Tick, VirtualList } from "./virtual-list.js";

interface Props {
  editor: SiteEditor;
  listing: Listing;
}

const TABS: [Tab, string][] = [
  ["all", "All"],
  ["in", "In"],
  ["out", "Out"],
  ["unlabelled", "No label"],
  ["prefix", "Unlike the prefix rule"],
  ["errors", "Label errors"],
  ["changed", "Changed"],
];

const KINDS: [Kind, string][] = [
  ["both", "Pages and documents"],
  ["pages", "Pages"],
  ["documents", "Documents"],
];

export function PageList({ editor, listing }: Props): VNode {
  const [rows, subset] = [listing.rows.value, listing.subset.value];
  const cursor = useSignal(0);
  // Another set of rows is a new list, read from its top.
  const listKey = useMemo(() => {
    cursor.value = 0;
    return Symbol();
  }, [rows, cursor]);
  const documents = rows.filter((row) => editor.table.isDocument(row)).length;
  const verb = editor.isLabelling ? "Label" : "Mark";

  return (
    <section class="card pages">
      <Filters editor={editor} listing={listing} />
      <div class="card-head listed">
        <span class="quiet">
          {counted(rows.length - documents, "page")}
          {documents > 0 && ` and ${counted(documents, "document")}`}, {firstListed(editor)} first
        </span>
        {subset && (
          <button
            class="chip"
            onClick={() => (listing.subset.value = null)}
            aria-label={`Stop showing only ${readable(subset.name)}`}
          >
            <bdi>{readable(subset.name)}</bdi> ✕
          </button>
        )}
        <span class="bulk">
          <button onClick={() => editor.mark(rows, true)}>{verb} all in</button>
          <button onClick={() => editor.mark(rows, false)}>{verb} all out</button>
        </span>
      </div>
      {rows.length === 0 && <p class="empty quiet">Nothing matches.</p>}
      <VirtualList
        key={listKey}
        role="listbox"
        label={editor.isLabelling ? "Labels" : "Pages and documents"}
        rows={rows}
        usualHeight={56}
        cursor={cursor}
        onFlip={(row) => editor.flip([row])}
        onMark={(row, inside) => editor.mark([row], inside)}
      >
        {(row, attributes) => <Row key={row} row={row} editor={editor} attributes={attributes} />}
      </VirtualList>
    </section>
  );
}

function firstListed({ preview, site }: SiteEditor): string {
  if (preview.value) return "the preview's changes";
  return site.labels ? "errors and borderline" : "borderline";
}

function Filters({ editor, listing }: Props): VNode {
  const enterList = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    document.querySelector<HTMLElement>(".pages .rows")?.focus();
  };
  const hasKinds = editor.rows.length > editor.table.pages.length;
  const isOffered = (tab: Tab): boolean =>
    tab === "errors" ? editor.labelling.hasLabels.value : tab !== "unlabelled" || editor.isLabelling;
  return (
    <>
      <div class="card-head filters">
        <h2 class={hasKinds ? "spoken" : ""}>{editor.isLabelling ? "Labels" : "Pages"}</h2>
        {hasKinds && (
          <div class="switch" role="group" aria-label="What to list">
            {KINDS.map(([kind, label]) => (
              <button aria-pressed={listing.kind.value === kind} onClick={() => (listing.kind.value = kind)}>
                {label}
              </button>
            ))}
          </div>
        )}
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
      <div class="tabs" role="group" aria-label="Which side to list">
        {TABS.filter(([name]) => isOffered(name)).map(([name, label]) => (
          <button
            key={name}
            aria-pressed={listing.tab.value.name === name}
            onClick={() => (listing.tab.value = { name })}
          >
            {label} <span class="quiet">{count(listing.tabs.value[name].length)}</span>
          </button>
        ))}
      </div>
    </>
  );
}

/** The address is text and never a link: it leads to the live web, not to what was archived. */
function Row(props: { row: number; editor: SiteEditor; attributes: HTMLAttributes<HTMLDivElement> }): VNode {
  const { row, editor } = props;
  const { table, corrections } = editor;
  const tick = editor.ticks.value[row];
  const { reason, score } = editor.explain(row);
  const isDocument = table.isDocument(row);
  return (
    <div
      {...props.attributes}
      role="option"
      aria-checked={tick === UNLABELLED ? "mixed" : tick === 1}
      data-wrong={editor.errors.value.has(row)}
    >
      <Tick onFlip={() => editor.flip([row])} />
      <span class="title">
        <bdi>{isDocument ? table.nameOf(row) : table.titles[row] || <i>No title</i>}</bdi>
        {isDocument && <span class="tag">document, {prettyBytes(table.bytesOf([table.spellingsOf(row)[0], 1]))}</span>}
        {row === editor.site.seedPage && <span class="tag seed">seed</span>}
        {editor.isLabelling ? <LabelTags row={row} editor={editor} /> : <CorrectionTags row={row} editor={editor} />}
      </span>
      <bdi class="url quiet">{readable(table.urls[row])}</bdi>
      <bdi class="reason quiet">{readable(reason)}</bdi>
      <span class={corrections.found[row] ? "score in" : "score quiet"} title="Score: 0.5 and above is in">
        {score?.toFixed(2)}
      </span>
    </div>
  );
}

function LabelTags({ row, editor: { labelling, errors, shown } }: { row: number; editor: SiteEditor }): VNode {
  const label = labelling.ticks.value[row];
  return (
    <>
      {label === UNLABELLED && <span class="tag">no label</span>}
      {label !== labelling.initial[row] && <span class="tag changed">labelled {label === 1 ? "in" : "out"}</span>}
      {errors.value.has(row) && <span class="tag error">✕ the method has it {shown.value[row] ? "in" : "out"}</span>}
    </>
  );
}

function CorrectionTags({ row, editor }: { row: number; editor: SiteEditor }): VNode {
  const { table, corrections, errors } = editor;
  const shown = editor.shown.value;
  const inside = shown[row] === 1;
  const follows = table.isDocument(row) && !corrections.marked.has(row) && !corrections.isLoaded(row);
  const isTakenDown = !inside && corrections.isTakenDown(row);
  const staysFor = (needs: readonly [row: number, by: SetId][]): boolean =>
    !inside &&
    !isTakenDown &&
    needs.some(([needed, by]) => needed === row && unpackRows(table.data.sets[by]).some((other) => shown[other]));
  return (
    <>
      {shown[row] !== corrections.found[row] && (
        <span class="tag changed">
          {inside ? "added" : "removed"}
          {follows && " with its pages"}
        </span>
      )}
      {corrections.lifted.value.has(row) && <span class="tag error">takedown lifted</span>}
      {isTakenDown && <span class="tag">taken down</span>}
      {staysFor(table.data.frames) && <span class="tag">stays as a frame of the site's pages</span>}
      {staysFor(table.data.originals) && <span class="tag">stays as the original of a kept revisit</span>}
      {errors.value.has(row) && <span class="tag error">✕ labelled {inside ? "out" : "in"}</span>}
    </>
  );
}
