import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import type { ChangedSite, ChangeKind, ChangeRow, DiffData } from "../../collection-data.js";
import { Address, LongList, SearchBox, Title } from "../collection.js";
import { Figure, Warnings } from "../parts.js";
import { count, searchFor } from "../text.js";
import { ChangeFigures, Counts, Crawls, kindsIn, matching, Reasons } from "./changes.js";

/** A site that the search finds, by its own name or by its pages. */
interface Hit {
  site: ChangedSite;
  index: number;
  /** All of them if its own name was found. */
  changes: readonly ChangeRow[];
}

const GROUPS: [name: string, holds: (site: ChangedSite) => boolean][] = [
  ["Needs a look", ({ review }) => review.length > 0],
  ["Changed", ({ review, status }) => review.length === 0 && status !== "same"],
  ["No change", ({ review, status }) => review.length === 0 && status === "same"],
];

export function FrontPage({ data, query }: { data: DiffData; query: Signal<string> }): VNode {
  const { sites, failedSeeds } = data;
  const changes = useMemo(() => sites.flatMap((site) => site.changes), [sites]);
  const kinds = useMemo(() => kindsIn(changes), [changes]);
  const matches = searchFor(query.value);
  const hits = sites.flatMap((site, index): Hit[] => {
    if (matches(site.title, site.seed)) return [{ site, index, changes: site.changes }];
    const found = matching(site, query.value);
    return found.length > 0 ? [{ site, index, changes: found }] : [];
  });
  const failed = failedSeeds.filter(({ seed }) => matches(seed));
  const flagged = failedSeeds.length + countWhere(sites, ({ review }) => review.length > 0);
  return (
    <main>
      <div class="headline">
        <h1 tabIndex={-1}>Changes in {counted(sites.length, "site")}</h1>
        <p>
          The figures count pages, <Crawls data={data} />
        </p>
      </div>
      <dl class="figures">
        <Figure name="Need a look" value={flagged} alert={flagged > 0}>
          of {counted(sites.length + failedSeeds.length, "seed")}
        </Figure>
        <ChangeFigures changes={changes} />
      </dl>
      <Warnings warnings={data.warnings} />
      <div class="finder">
        <SearchBox query={query} label="Search sites and changed pages" />
        <span class="quiet" role="status">
          {query.value.trim() !== "" && `${counted(hits.length + failed.length, "site")} found for “${query.value}”`}
        </span>
      </div>
      {failed.length > 0 && <FailedSeeds key={query.value} seeds={failed} />}
      {GROUPS.map(([name, holds]) => {
        const group = hits.filter(({ site }) => holds(site));
        return (
          group.length > 0 && (
            <section class="card" key={name}>
              <GroupHead name={name} size={group.length} />
              <LongList key={query.value} items={group} row={(hit) => <Row hit={hit} kinds={kinds} />} />
            </section>
          )
        );
      })}
    </main>
  );
}

function GroupHead({ name, size }: { name: string; size: number }): VNode {
  return (
    <div class="card-head">
      <h2>
        {name} <span class="quiet">{count(size)}</span>
      </h2>
    </div>
  );
}

function FailedSeeds({ seeds }: { seeds: DiffData["failedSeeds"] }): VNode {
  return (
    <section class="card">
      <GroupHead name="In neither crawl" size={seeds.length} />
      <LongList
        items={seeds}
        row={({ seed, message }) => (
          <li class="site">
            <Address url={seed} />
            <Reasons review={[{ code: "no-site", message }]} />
          </li>
        )}
      />
    </section>
  );
}

function Row({ hit: { site, index, changes }, kinds }: { hit: Hit; kinds: readonly ChangeKind[] }): VNode {
  const { status, oldPageCount, newPageCount, review } = site;
  return (
    <li class="site">
      <a href={`#site-${index + 1}`}>
        <b>
          <Title of={site} />
        </b>{" "}
        {(status === "new" || status === "gone") && <span class="tag changed">{status}</span>}{" "}
        <Address url={site.seed} />
      </a>
      <span class="size quiet">
        {oldPageCount !== newPageCount && `${count(oldPageCount)} → `}
        {counted(newPageCount, "page")}
      </span>
      <Counts changes={changes} kinds={kinds} />
      {changes.length < site.changes.length && (
        <p class="quiet">
          The search finds {count(changes.length)} of its {counted(site.changes.length, "change")}.
        </p>
      )}
      {review.length > 0 && <Reasons review={review} />}
    </li>
  );
}
