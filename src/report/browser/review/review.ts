import { computed, signal } from "@preact/signals";
import { counted } from "../../../run/wording.js";
import { alternativesOf, type AlternativeData, type SiteData } from "../../data.js";
import { fromRuns, type Runs } from "../../runs.js";
import { canBeListed, membership, type Membership, type PageTable } from "./pages.js";

/** One step that can be undone. */
export interface Edit {
  flipped: readonly number[];
  description: string;
  /** Set if the person marked a whole folder, so that the overrides can say so in one line. */
  folder: { prefix: string; inside: boolean } | undefined;
}

/** One site's boundary, and what a person has done to it. */
export class Review {
  /** The boundary that the run found, the overrides that it was given included. */
  readonly found: Membership;
  /** The pages that those overrides speak of. */
  readonly overridden: Membership;
  readonly alternatives: readonly AlternativeData[];
  readonly edits = signal<readonly Edit[]>([]);
  readonly undone = signal<readonly Edit[]>([]);
  /** An alternative that is shown in place of the boundary, without changing it. */
  readonly preview = signal<AlternativeData | null>(null);
  /** What happened last, in words. */
  readonly news = signal("");

  readonly corrected = computed(() => {
    const members = this.found.slice();
    for (const { flipped } of this.edits.value) for (const page of flipped) members[page] ^= 1;
    return members;
  });
  readonly changed = computed(() => this.differingFrom(this.found, this.corrected.value));
  /** The boundary on the screen. */
  readonly shown = computed(() => {
    const alternative = this.preview.value;
    return alternative ? membership(alternative.inside, this.table) : this.corrected.value;
  });
  /** The pages that the labels, if any, put on the other side. */
  readonly errors = computed(() => {
    const { labels } = this.site;
    const shown = this.shown.value;
    const missed = fromRuns(labels?.inside ?? []).filter((page) => !shown[page]);
    return new Set([...missed, ...fromRuns(labels?.outside ?? []).filter((page) => shown[page])]);
  });

  readonly #explanations: Map<number, number>;

  constructor(
    readonly site: SiteData,
    readonly table: PageTable,
    sets: readonly Runs[],
  ) {
    this.overridden = membership(sets[site.overridden], table);
    this.alternatives = alternativesOf(site, sets);
    this.found = membership(site.inside, table);
    this.#explanations = new Map(fromRuns(site.explained.pages).map((page, row) => [page, row]));
  }

  /** The method's word on a page. With many seeds, the report has none for pages far from this site. */
  explain(page: number): { score: number; reason: string; linksFromSite: number } | undefined {
    const row = this.#explanations.get(page);
    if (row === undefined) return undefined;
    const { scores, reasons, wordings, linksFromSite } = this.site.explained;
    return { score: scores[row], reason: wordings[reasons[row]], linksFromSite: linksFromSite[row] };
  }

  /** From 0 for a page on the very edge, to 1 for one that the report has no score for. */
  certainty(page: number): number {
    const score = this.explain(page)?.score;
    return score === undefined ? 1 : Math.abs(score - 0.5);
  }

  differingFrom(other: Membership, members = this.shown.value): number[] {
    return this.table.all.filter((page) => members[page] !== other[page]);
  }

  /** Puts pages in or out, with the other spellings of their addresses. */
  mark(pages: readonly number[], inside: boolean, prefix?: string): void {
    if (this.preview.value) {
      this.news.value = "This is a preview. Use it or close it before you change pages.";
      return;
    }
    const { all, addresses } = this.table;
    const marked = new Set(pages.map((page) => addresses[page]));
    const pagesToFlip = all.filter(
      (page) => marked.has(addresses[page]) && Boolean(this.corrected.value[page]) !== inside,
    );
    this.#apply(pagesToFlip, `marked ${inside ? "in" : "out"}`, prefix ? { prefix, inside } : undefined);
  }

  /** Like a checkbox: puts all the pages in, unless they all are. */
  flip(pages: readonly number[], prefix?: string): void {
    const someAreOut = pages.some((page) => !this.corrected.value[page]);
    this.mark(pages, someAreOut, prefix);
  }

  usePreview(): void {
    this.#apply(this.differingFrom(this.corrected.value), "changed to match the alternative");
    this.preview.value = null;
  }

  undo(): void {
    const edit = this.edits.value.at(-1);
    if (edit) this.#set(this.edits.value.slice(0, -1), [...this.undone.value, edit], `Undone: ${edit.description}`);
  }

  redo(): void {
    const edit = this.undone.value.at(-1);
    if (edit) this.#set([...this.edits.value, edit], this.undone.value.slice(0, -1), edit.description);
  }

  #apply(pages: readonly number[], how: string, folder?: Edit["folder"]): void {
    const flipped = pages.filter((page) => canBeListed(page, this.table));
    const description = `${counted(flipped.length, "page")} ${how}`;
    if (flipped.length > 0) this.#set([...this.edits.value, { flipped, description, folder }], [], description);
    else if (pages.length > 0) this.news.value = "A page whose address is no URL cannot be overridden.";
  }

  #set(edits: readonly Edit[], undone: readonly Edit[], news: string): void {
    this.preview.value = null;
    this.edits.value = edits;
    this.undone.value = undone;
    this.news.value = `${news}.`;
  }
}
