// A collection: its front page, and the way from one site to the next.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import prettyBytes from "pretty-bytes";
import { countWhere } from "../../../../run/collections.js";
import { counted } from "../../../../run/wording.js";
import type { SiteData } from "../../../boundary-data.js";
import { overlap, packSortedRows, sizeOf } from "../../../row-set.js";
import { Warnings } from "../../parts.js";
import { count, difference, filesText, percent, searchFor } from "../../text.js";
import type { Workspace } from "../workspace.js";
import { isCorrected, Meter, totalsOf } from "./figures.js";
import { TaskBar } from "./toolbar.js";

interface Props {
  workspace: Workspace;
  site: SiteData;
}

export function FrontPage({ workspace }: { workspace: Workspace }): VNode {
  const { data, table, order } = workspace;
  const query = useSignal("");
  const matches = searchFor(query.value);
  const listed = order.filter(({ seed, seedPage }) => matches(seed, table.nameOf(seedPage)));
  const toReview = order.filter(({ review }) => review.length > 0);
  const alreadyShown = new Set([
    ...data.failedSeeds,
    ...toReview.flatMap(({ review }) => review.map(({ message }) => message)),
  ]);
  return (
    <main>
      <div class="headline">
        <h1>
          {counted(order.length, "site")}
          {toReview.length > 0 && `, ${count(toReview.length)} to review`}
        </h1>
        <p>
          among {counted(table.pages.length, "page")} in <bdi>{filesText(data.files)}</bdi>
        </p>
      </div>
      {data.failedSeeds.length > 0 && (
        <section class="card notice">
          <h2>{counted(data.failedSeeds.length, "seed")} without a site</h2>
          <ul tabIndex={0}>
            {data.failedSeeds.map((message) => (
              <li>
                <bdi>{message}</bdi>
              </li>
            ))}
          </ul>
        </section>
      )}
      <div class="search">
        <input
          type="search"
          aria-label="Search sites"
          placeholder="Search sites"
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        />
        {listed.length === 0 && <span class="quiet">No site matches.</span>}
      </div>
      <SiteTable
        workspace={workspace}
        title="To review, the gravest first"
        sites={listed.filter(({ review }) => review.length > 0)}
      />
      <Warnings warnings={data.warnings.filter(({ message }) => !alreadyShown.has(message))} />
      <SiteTable
        workspace={workspace}
        title={`${toReview.length > 0 ? "Other sites" : "Sites"}, the least certain first`}
        sites={listed.filter(({ review }) => review.length === 0)}
      />
      <TaskBar workspace={workspace} />
    </main>
  );
}

interface SiteTableProps {
  workspace: Workspace;
  title: string;
  sites: SiteData[];
}

function SiteTable({ workspace, title, sites }: SiteTableProps): VNode | null {
  if (sites.length === 0) return null;
  return (
    <section class="card">
      <div class="card-head">
        <h2>{title}</h2>
        <span class="quiet">
          {count(countWhere(sites, (site) => workspace.lookedAt.value.has(site)))} of {count(sites.length)} looked at
        </span>
      </div>
      <table class="sites">
        <thead>
          <tr>
            <th>Site</th>
            <th>Confidence</th>
            <th class="wide-only">Pages</th>
            <th class="wide-only">Documents</th>
            <th class="wide-only">Size</th>
            <th class="wide-only">Against the prefix rule</th>
            <th>Looked at</th>
          </tr>
        </thead>
        <tbody>
          {sites.map((site) => (
            <SiteRow key={site.seed} site={site} workspace={workspace} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function SiteRow({ site, workspace }: Props): VNode {
  const { table } = workspace;
  const editor = workspace.editors.value.get(site);
  const changes = editor?.marking.changed.value.length ?? 0;
  const inside =
    editor && changes > 0 ? packSortedRows(table.all.filter((row) => editor.shown.value[row])) : site.inside;
  const { pages, documents, bytes, versusPrefix } = totalsOf(inside, site, table);
  const { labels, confidence } = site;
  const givenErrors = labels
    ? sizeOf(labels.inside) - overlap(labels.inside, inside) + overlap(labels.outside, inside)
    : 0;
  const errors = editor?.errors.value.size ?? givenErrors;
  return (
    <tr>
      <th scope="row">
        <span class="title">
          <a href={linkTo(workspace, site)}>
            <bdi>{table.nameOf(site.seedPage)}</bdi>
          </a>
          {errors > 0 && <span class="tag error">✕ {counted(errors, "label error")}</span>}
          {changes > 0 && <span class="tag changed">{counted(changes, "change")}</span>}
        </span>
        <bdi class="url quiet">{site.seed}</bdi>
        {site.review.map(({ message }) => (
          <bdi class="why-review">{message}</bdi>
        ))}
      </th>
      <td class={site.doubtful ? "alert" : ""}>
        {isCorrected(site, editor) ? (
          <span class="quiet">corrected</span>
        ) : (
          confidence !== null && (
            <>
              <Meter fraction={confidence} /> {percent(confidence)}
            </>
          )
        )}
      </td>
      <td class="wide-only">{count(pages)}</td>
      <td class="wide-only">{count(documents)}</td>
      <td class="wide-only">
        {inside !== site.inside && "≈ "}
        {prettyBytes(bytes)}
      </td>
      <td class="wide-only">{difference(...versusPrefix)}</td>
      <td>
        <LookedAt workspace={workspace} site={site} label={`Looked at ${site.seed}`} />
      </td>
    </tr>
  );
}

/** Goes through the sites in the order of the front page. */
export function SiteSteps({ workspace, site }: Props): VNode {
  const at = workspace.order.indexOf(site);
  const [previous, next] = [workspace.order[at - 1], workspace.order[at + 1]] as (SiteData | undefined)[];
  return (
    <nav class="steps" aria-label="Sites">
      <a href="#">All sites</a>
      <span class="quiet">
        {count(at + 1)} of {count(workspace.order.length)}
      </span>
      <label>
        <LookedAt workspace={workspace} site={site} label="Looked at" /> Looked at
      </label>
      {previous && (
        <a href={linkTo(workspace, previous)} rel="prev">
          ← Previous
        </a>
      )}
      {next && (
        <a href={linkTo(workspace, next)} rel="next">
          Next →
        </a>
      )}
    </nav>
  );
}

function LookedAt({ workspace, site, label }: Props & { label: string }): VNode {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={workspace.lookedAt.value.has(site)}
      onChange={({ currentTarget }) => workspace.setLookedAt(site, currentTarget.checked)}
    />
  );
}

function linkTo({ data }: Workspace, site: SiteData): string {
  return `#site-${data.sites.indexOf(site) + 1}`;
}
