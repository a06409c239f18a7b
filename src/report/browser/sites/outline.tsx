import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import { Address, LongList, SearchBox, Title } from "../collection.js";
import { count, percent } from "../text.js";
import { FILTERS, type Filter, type NestedSite, type SitePicker } from "./picker.js";

/** Deeper sites are indented no further, or a phone would have no room for them. */
const DEEPEST_INDENT = 5;

export function Outline({ picker }: { picker: SitePicker }): VNode {
  const closed = useSignal<ReadonlySet<NestedSite>>(new Set());
  const [results, isNarrowed] = [picker.results.value, picker.isNarrowed.value];
  const ticked = picker.ticked.value;
  const sizes: Record<Filter, number> = {
    All: picker.sites.length,
    Ticked: ticked.size,
    Doubtful: countWhere(picker.sites, ({ doubtful }) => doubtful),
  };
  const fold = (site: NestedSite): void => {
    const next = new Set(closed.value);
    if (!next.delete(site)) next.add(site);
    closed.value = next;
  };
  const which = isNarrowed ? "results" : "all";
  return (
    <section class="card outline" onKeyDown={moveByArrows}>
      <div class="card-head">
        <h2>Outline</h2>
        <SearchBox query={picker.query} label="Search titles and seeds" />
      </div>
      <div class="controls">
        {FILTERS.map((filter) => (
          <button aria-pressed={picker.filter.value === filter} onClick={() => picker.show(filter)}>
            {filter} <span class="quiet">{count(sizes[filter])}</span>
          </button>
        ))}
        <span class="quiet status" role="status">
          {isNarrowed && counted(results.length, "result")}
        </span>
        <span class="together">
          <button onClick={() => picker.tick(results, true)}>Tick {which}</button>
          <button onClick={() => picker.tick(results, false)}>Untick {which}</button>
        </span>
      </div>
      <LongList
        key={`${picker.filter.value} ${picker.query.value}`}
        items={isNarrowed ? results : unfolded(picker.sites, closed.value)}
        row={(site) => (
          <Row key={site.index} site={site} picker={picker} isClosed={closed.value.has(site)} fold={fold} />
        )}
      />
    </section>
  );
}

function unfolded(sites: readonly NestedSite[], closed: ReadonlySet<NestedSite>): NestedSite[] {
  const shown: NestedSite[] = [];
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
  site: NestedSite;
  picker: SitePicker;
  isClosed: boolean;
  fold: (site: NestedSite) => void;
}

function Row({ site, picker, isClosed, fold }: RowProps): VNode {
  const [isExplained, setExplained] = useState(false);
  const ticked = picker.ticked.value;
  const isNarrowed = picker.isNarrowed.value;
  const family = picker.withDescendants(site);
  const inside = counted(family.length - 1, "site");
  const isAllTicked = family.every((each) => ticked.has(each));
  return (
    <li
      class={ticked.has(site) ? "site ticked" : "site"}
      style={{ "--depth": isNarrowed ? 0 : Math.min(site.depth, DEEPEST_INDENT) }}
    >
      <label>
        <input type="checkbox" checked={ticked.has(site)} onChange={() => picker.tick([site], !ticked.has(site))} />
        <span>
          <b>
            <Title of={site} />
          </b>{" "}
          <Address url={site.seed} />
          {site.parent !== null && (
            <span class={isNarrowed ? "quiet" : "spoken"}>
              {" "}
              inside <Title of={picker.sites[site.parent]} />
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
          <button onClick={() => picker.tick(family, !isAllTicked)}>
            {isAllTicked ? "Untick" : "Tick"} with {isNarrowed ? `the ${inside} inside` : "those inside"}
          </button>
        </p>
      )}
    </li>
  );
}

export function Measures({ site: { pageCount, confidence, doubtful } }: { site: NestedSite }): VNode {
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

function Evidence({ site: { evidence, sample, pageCount } }: { site: NestedSite }): VNode {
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
