import { computed } from "@preact/signals";
import type { OverrideRow } from "../../../labels/override-rows.js";
import { addressOf } from "../../../url/address.js";
import type { SiteData } from "../../boundary-data.js";
import { unpackRows } from "../../row-set.js";
import { Marking } from "./marking.js";
import type { Membership, RowTable } from "./row-table.js";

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
    table: RowTable,
    onEdit: () => void,
  ) {
    super(table, onEdit);
    const { labels } = site;
    this.initial = labels ? new Uint8Array(table.all.length).fill(UNLABELLED) : table.membership(site.boundary);
    for (const page of unpackRows(labels?.inside ?? [])) this.initial[page] = 1;
    for (const page of unpackRows(labels?.outside ?? [])) this.initial[page] = 0;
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
export function labelsToDownload(table: RowTable, labellings: readonly Labelling[]): OverrideRow[] {
  const { given, isPlain } = table.data.labels ?? { given: [], isPlain: false };
  const rowsOf = (pages: readonly number[], seed: string, isIn: (page: number) => boolean): OverrideRow[] =>
    pages
      .filter((page) => table.canBeListed(page))
      .map((page) => ({ url: table.urls[page], inside: isIn(page), seed }));
  const changes = labellings.flatMap(({ site, ticks, changed }) =>
    rowsOf(site.labels ? changed.value : table.pages, site.seedCells.labels, (page) => ticks.value[page] === 1),
  );
  // A plain list means that all other pages are out, and that /chem's label is /chemistry/'s. A table must say both.
  const common = new Set(given.filter(({ seed }) => seed === "").map(({ url }) => addressOf(url)));
  const isUnlisted = (page: number): boolean => !common.has(table.addresses[page]);
  const unlisted = isPlain
    ? [
        ...rowsOf(table.pages.filter(isUnlisted), "", () => false),
        ...table.data.sites.flatMap(({ labels, seedCells }) =>
          rowsOf(unpackRows(labels?.inside ?? []).filter(isUnlisted), seedCells.labels, () => true),
        ),
      ]
    : [];
  const keyOf = ({ url, seed }: OverrideRow): string => `${seed && addressOf(seed)} ${addressOf(url)}`;
  const rows = [...given, ...unlisted, ...changes].map(({ url, inside, seed }) => ({ url, inside, seed }));
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}
