import { computed, signal } from "@preact/signals";
import type { SitesData, TreeSite } from "../../collection-data.js";
import { readStored, store } from "../page-io.js";
import { searchFor } from "../text.js";

/** A site with its position in the tree. */
export interface NestedSite extends TreeSite {
  /** Its index in the list. Those inside it come next, up to `end`. */
  index: number;
  end: number;
  depth: number;
  /** With those of the sites inside it. */
  totalPages: number;
}

export const FILTERS = ["All", "Ticked", "Doubtful"] as const;

export type Filter = (typeof FILTERS)[number];

const STORED_VERSION = 1;

/** Which sites a person has ticked, and which they are looking at. */
export class SitePicker {
  readonly sites: readonly NestedSite[];
  readonly ticked = signal<ReadonlySet<NestedSite>>(new Set());
  /** False if the browser refused to keep the last change. */
  readonly isStored = signal(true);
  readonly query = signal("");
  readonly filter = signal<Filter>("All");
  readonly #history = signal<readonly ReadonlySet<NestedSite>[]>([]);
  /** All that were ticked since the filter was set, so that a row stays under the pointer when it is unticked. */
  readonly #listed = signal<ReadonlySet<NestedSite>>(new Set());
  readonly #key: string;

  readonly isNarrowed = computed(() => this.query.value.trim() !== "" || this.filter.value !== "All");

  readonly results = computed(() => {
    const matches = searchFor(this.query.value);
    const filter = this.filter.value;
    const passes = (site: NestedSite): boolean =>
      filter === "All" || (filter === "Ticked" ? this.#listed.value.has(site) : site.doubtful);
    return this.sites.filter((site) => passes(site) && matches(site.title, site.seed));
  });

  /** In the order of the tree. */
  readonly chosen = computed(() => [...this.ticked.value].sort((a, b) => a.index - b.index));

  constructor({ sites, digest }: SitesData) {
    this.sites = nest(sites);
    this.#key = `sitecarve:sites:${digest}`;
    this.restore();
    this.ticked.subscribe((ticked) => {
      const listed = this.#listed.peek();
      if ([...ticked].some((site) => !listed.has(site))) this.#listed.value = new Set([...listed, ...ticked]);
    });
  }

  get canUndo(): boolean {
    return this.#history.value.length > 0;
  }

  show(filter: Filter): void {
    this.#listed.value = this.ticked.value;
    this.filter.value = filter;
  }

  /** A site and all that lie inside it. */
  withDescendants({ index, end }: NestedSite): NestedSite[] {
    return this.sites.slice(index, end);
  }

  tick(sites: readonly NestedSite[], isWanted: boolean): void {
    const ticked = new Set(this.ticked.value);
    for (const site of sites) ticked[isWanted ? "add" : "delete"](site);
    if (ticked.size === this.ticked.value.size) return;
    this.#history.value = [...this.#history.value, this.ticked.value];
    this.#set(ticked);
  }

  undo(): void {
    const last = this.#history.value.at(-1);
    this.#history.value = this.#history.value.slice(0, -1);
    if (last) this.#set(last);
  }

  /** Takes the ticks that the browser has kept. */
  restore(): void {
    if (!this.isStored.value) return;
    const { version, seeds } = Object(readStored(this.#key)) as Record<string, unknown>;
    const stored = new Set<unknown>(version === STORED_VERSION && Array.isArray(seeds) ? seeds : []);
    this.ticked.value = new Set(this.sites.filter(({ seed }) => stored.has(seed)));
  }

  #set(ticked: ReadonlySet<NestedSite>): void {
    this.ticked.value = ticked;
    const seeds = Array.from(ticked, ({ seed }) => seed);
    this.isStored.value = store(this.#key, seeds.length > 0 ? { version: STORED_VERSION, seeds } : undefined);
  }
}

export function pagesIn(sites: readonly TreeSite[]): number {
  return sites.reduce((sum, { pageCount }) => sum + pageCount, 0);
}

function nest(sites: readonly TreeSite[]): NestedSite[] {
  const nested: NestedSite[] = [];
  for (const [index, site] of sites.entries()) {
    const depth = site.parent === null ? 0 : nested[site.parent].depth + 1;
    nested.push({ ...site, index, end: index + 1, depth, totalPages: site.pageCount });
  }
  for (const { parent, end, totalPages } of nested.toReversed()) {
    if (parent === null) continue;
    nested[parent].end = Math.max(nested[parent].end, end);
    nested[parent].totalPages += totalPages;
  }
  return nested;
}
