import { computed } from "@preact/signals";
import type { OverrideRow } from "../../../labels/override-rows.js";
import { addressOf } from "../../../url/address.js";
import type { SiteData } from "../../data.js";
import { fromRuns } from "../../runs.js";
import { Marking } from "./marking.js";
import type { Membership, Table } from "./table.js";

/** In place of 0 or 1, for a page with no label and for every document. */
export const UNLABELLED = 2;

/** Saying what is true of one site's pages, to score methods against. It changes no boundary. */
export class Labelling extends Marking {
  /** The given labels, or for want of any, the boundary as found. */
  readonly initial: Membership;
  readonly ticks = computed(() => {
    const labels = this.initial.slice();
    for (const [page, { inside }] of this.marks()) labels[page] = Number(inside);
    return labels;
  });
  readonly changed = computed(() => this.table.pages.filter((page) => this.ticks.value[page] !== this.initial[page]));
  /** A copy of the boundary is no truth to score it against, until a person has worked on it. */
  readonly hasLabels = computed(() => this.site.labels !== null || this.changed.value.length > 0);
  protected readonly verb = "labelled";

  constructor(
    readonly site: SiteData,
    table: Table,
    onEdit: () => void,
  ) {
    super(table, onEdit);
    const { labels } = site;
    this.initial = labels ? new Uint8Array(table.all.length).fill(UNLABELLED) : table.membership(site.boundary);
    for (const page of fromRuns(labels?.inside ?? [])) this.initial[page] = 1;
    for (const page of fromRuns(labels?.outside ?? [])) this.initial[page] = 0;
    this.initial.fill(UNLABELLED, table.pages.length);
  }

  protected movableIn(pages: readonly number[]): readonly number[] {
    return pages;
  }

  protected consequenceSince(): string {
    return "";
  }
}

/** The given labels, also those for other seeds and for URLs that the crawl lacks, with the changes to some sites. */
export function labelRows(table: Table, labellings: readonly Labelling[]): OverrideRow[] {
  const { given, isPlain } = table.data.labels ?? { given: [], isPlain: false };
  const rowsOf = (pages: readonly number[], seed: string, isIn: (page: number) => boolean): OverrideRow[] =>
    pages
      .filter((page) => table.canBeListed(page))
      .map((page) => ({ url: table.urls[page], inside: isIn(page), seed }));
  const changes = labellings.flatMap(({ site, ticks, changed }) =>
    rowsOf(site.labels ? changed.value : table.pages, site.seedCells.labels, (page) => ticks.value[page] === 1),
  );
  // A table has to spell out what a plain list leaves unsaid, and the pages that its redirects stand for.
  const common = new Set(given.filter(({ seed }) => seed === "").map(({ url }) => addressOf(url)));
  const isUnsaid = (page: number): boolean => !common.has(table.addresses[page]);
  const unsaid = isPlain
    ? [
        ...rowsOf(table.pages.filter(isUnsaid), "", () => false),
        ...table.data.sites.flatMap(({ labels, seedCells }) =>
          rowsOf(fromRuns(labels?.inside ?? []).filter(isUnsaid), seedCells.labels, () => true),
        ),
      ]
    : [];
  const keyOf = ({ url, seed }: OverrideRow): string => `${seed && addressOf(seed)} ${addressOf(url)}`;
  const rows = [...given, ...unsaid, ...changes].map(({ url, inside, seed }) => ({ url, inside, seed }));
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}
