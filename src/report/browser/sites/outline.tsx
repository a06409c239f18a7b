import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import { Address, LongList, SearchBox, Title } from "../collection.js";
import { count, percent } from "../format.js";
import { FILTERS, type Branch, type Choice, type Filter } from "./choice.js";

/** Deeper sites are set in no further, or a phone would have no room for them. */
const DEEPEST_INDENT = 5;

export function Outline({ choice }: { choice: Choice }): VNode {
  const closed = useSignal<ReadonlySet<Branch>>(new Set());
  const [results, isNarrowed] = [choice.results.value, choice.isNarrowed.value];
  const ticked = choice.ticked.value;
  const sizes: Record<Filter, number> = {
    All: choice.sites.length,
    Ticked: ticked.size,
    Doubtful: countWhere(choice.sites, ({ doubtful }) => doubtful),
  };
  const fold = (site: Branch): void => {
    const next = new Set(closed.value);
    if (!next.delete(site)) next.add(site);
    closed.value = next;
  };
  const which = isNarrowed ? "results" : "all";
  return (
    <section class="card outline" onKeyDown={moveByArrows}>
      <div class="card-head">
        <h2>Outline</h2>
        <SearchBox query={choice.query} label="Search titles and seeds" />
      </div>
      <div class="controls">
        {FILTERS.map((filter) => (
          <button aria-pressed={choice.filter.value === filter} onClick={() => choice.show(filter)}>
            {filter} <span class="quiet">{count(sizes[filter])}</span>
          </button>
        ))}
        <span class="quiet status" role="status">
          {isNarrowed && counted(results.length, "result")}
        </span>
        <span class="together">
          <button onClick={() => choice.tick(results, true)}>Tick {which}</button>
          <button onClick={() => choice.tick(results, false)}>Untick {which}</button>
        </span>
      </div>
      <LongList
        key={`${choice.filter.value} ${choice.query.value}`}
        items={isNarrowed ? results : unfolded(choice.sites, closed.value)}
        row={(site) => (
          <Row key={site.index} site={site} choice={choice} isClosed={closed.value.has(site)} fold={fold} />
        )}
      />
    </section>
  );
}

function unfolded(sites: readonly Branch[], closed: ReadonlySet<Branch>): Branch[] {
  const shown: Branch[] = [];
  for (let at = 0; at < sites.length; at = closed.has(sites[at]) ? sites[at].end : at + 1) shown.push(sites[at]);
  return shown;
}

/** Up and down go from tick to tick, and between the first one and the search box. */
function moveByArrows(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  if (step === 0) return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .more button")];
  const at = stops.findIndex((stop) => stop === event.target);
  if (at < 0) return;
  event.preventDefault();
  stops.at(Math.max(0, at + step))?.focus();
}

interface RowProps {
  site: Branch;
  choice: Choice;
  isClosed: boolean;
  fold: (site: Branch) => void;
}

function Row({ site, choice, isClosed, fold }: RowProps): VNode {
  const [isExplained, setExplained] = useState(false);
  const ticked = choice.ticked.value;
  const isNarrowed = choice.isNarrowed.value;
  const family = choice.family(site);
  const inside = counted(family.length - 1, "site");
  const isAllTicked = family.every((each) => ticked.has(each));
  return (
    <li
      class={ticked.has(site) ? "site ticked" : "site"}
      style={{ "--depth": isNarrowed ? 0 : Math.min(site.depth, DEEPEST_INDENT) }}
    >
      <label>
        <input type="checkbox" checked={ticked.has(site)} onChange={() => choice.tick([site], !ticked.has(site))} />
        <span>
          <b>
            <Title of={site} />
          </b>{" "}
          <Address url={site.seed} />
          {site.parent !== null && (
            <span class={isNarrowed ? "quiet" : "spoken"}>
              {" "}
              inside <Title of={choice.sites[site.parent]} />
            </span>
          )}
        </span>
      </label>
      <Measures site={site} />
      <button
        class="why"
        aria-expanded={isExplained}
        aria-label={`Why ${site.seed} is a site`}
        onClick={() => setExplained(!isExplained)}
      >
        Why
      </button>
      {site.caveat && <p class="caveat">{site.caveat}</p>}
      {isExplained && <Evidence site={site} />}
      {family.length > 1 && (
        <p class="family">
          {!isNarrowed && (
            <button class="fold" aria-expanded={!isClosed} onClick={() => fold(site)}>
              {inside} inside
            </button>
          )}
          <button onClick={() => choice.tick(family, !isAllTicked)}>
            {isAllTicked ? "Untick" : "Tick"} with {isNarrowed ? `the ${inside} inside` : "those inside"}
          </button>
        </p>
      )}
    </li>
  );
}

export function Measures({ site: { pageCount, confidence, doubtful } }: { site: Branch }): VNode {
  return (
    <span class="measures">
      <span class="pages">{counted(pageCount, "page")}</span>{" "}
      {confidence !== null && (
        <span class={doubtful ? "tag error" : "quiet"}>
          {doubtful ? `doubtful: ${percent(confidence)}` : `${percent(confidence)} confidence`}
        </span>
      )}
    </span>
  );
}

function Evidence({ site: { evidence, sample, pageCount } }: { site: Branch }): VNode {
  return (
    <div class="evidence">
      <ul>
        {evidence.map((line) => (
          <li>
            <bdi dir="ltr">{line}</bdi>
          </li>
        ))}
      </ul>
      <p class="quiet">{sample.length < pageCount ? "Some of its pages:" : "Its pages:"}</p>
      <ul>
        {sample.map((url) => (
          <li>
            <Address url={url} />
          </li>
        ))}
      </ul>
    </div>
  );
}
