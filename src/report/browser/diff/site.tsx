import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { ChangedSite, ChangeKind, DiffData } from "../../collection-data.js";
import { Address, SearchBox, Title } from "../collection.js";
import { Figure, Warnings } from "../parts.js";
import { count, searchFor } from "../text.js";
import { capitalised, ChangeFigures, countKinds, Crawls, kindsIn, matching, Reasons } from "./changes.js";
import { Folders } from "./folders.js";

const STATUSES: Record<ChangedSite["status"], string> = {
  same: "No change in",
  changed: "Changes in",
  new: "A new site at",
  gone: "The site has gone from",
};

/** `firstQuery` is the front page's. It goes on here if it found this site by its pages. */
export function SiteView({ data, site, firstQuery }: { data: DiffData; site: ChangedSite; firstQuery: string }): VNode {
  const wasFoundByPages = !searchFor(firstQuery)(site.title, site.seed) && matching(site, firstQuery).length > 0;
  const isAlone = data.sites.length === 1;
  return (
    <main>
      <div class="headline">
        <h1 tabIndex={-1}>
          <Title of={site} />
        </h1>
        <p>
          {STATUSES[site.status]} <Address url={site.seed} />, <Crawls data={data} />
        </p>
      </div>
      <dl class="figures">
        <Figure name="Pages" value={site.newPageCount}>
          {count(site.oldPageCount)} before
        </Figure>
        <ChangeFigures changes={site.changes} />
        <Figure name="Unchanged" value={site.unchanged}>
          {site.templateChanged > 0 && `${count(site.templateChanged)} but for the template`}
        </Figure>
      </dl>
      {site.review.length > 0 && (
        <section class="card review">
          <h2>Needs a look</h2>
          <Reasons review={site.review} />
        </section>
      )}
      <Warnings warnings={data.warnings.filter(({ seed = site.seed }) => isAlone || seed === site.seed)} />
      {site.changes.length > 0 && <Changes site={site} firstQuery={wasFoundByPages ? firstQuery : ""} />}
      <footer>Pages are compared by their own text and pictures. Documents and the template are not.</footer>
    </main>
  );
}

function Changes({ site, firstQuery }: { site: ChangedSite; firstQuery: string }): VNode {
  const query = useSignal(firstQuery);
  const chosen = useSignal<ChangeKind | undefined>(undefined);
  const kinds = kindsIn(site.changes);
  const found = matching(site, query.value);
  const counts = countKinds(found);
  const shown = chosen.value ? found.filter(({ change }) => change === chosen.value) : found;
  return (
    <section class="card">
      <div class="card-head">
        <h2>By folder</h2>
        <SearchBox query={query} label="Search titles and addresses" />
      </div>
      <div class="controls">
        {[undefined, ...kinds].map((kind) => (
          <button aria-pressed={chosen.value === kind} onClick={() => (chosen.value = kind)}>
            {kind ? capitalised(kind) : "All"}{" "}
            <span class="quiet">{count(kind ? (counts.get(kind) ?? 0) : found.length)}</span>
          </button>
        ))}
        <span class="quiet status" role="status">
          {shown.length < site.changes.length && `${count(shown.length)} of ${counted(site.changes.length, "change")}`}
        </span>
      </div>
      <Folders key={`${chosen.value ?? ""} ${query.value}`} changes={shown} kinds={kinds} />
    </section>
  );
}

/** The way from one site to the others. */
export function Steps({ index, total }: { index: number; total: number }): VNode {
  return (
    <nav class="steps" aria-label="Sites">
      <a href="#">← All sites</a>
      {index > 0 ? <a href={`#site-${index}`}>Previous</a> : <span class="quiet">Previous</span>}
      {index + 1 < total ? <a href={`#site-${index + 2}`}>Next</a> : <span class="quiet">Next</span>}
      <span class="quiet">
        {count(index + 1)} of {count(total)}
      </span>
    </nav>
  );
}
