import { computed, signal, untracked } from "@preact/signals";
import { readable } from "../format.js";
import type { Review } from "./review.js";

export type Tab = "all" | "in" | "out" | "unlabelled" | "prefix" | "errors" | "changed";

export type Kind = "both" | "pages" | "documents";

/** A part of the crawl that the person picked in the tree, on the map or among the traps. */
export interface Part {
  name: string;
  pages: readonly number[];
}

/** Which rows the list shows, and in what order, for one task. */
export class Listing {
  readonly query = signal("");
  readonly part = signal<Part | null>(null);
  readonly kind = signal<Kind>("both");
  /** An object, so that choosing the same tab again brings its rows up to date. */
  readonly tab = signal<{ name: Tab }>({ name: "all" });

  readonly tabs = computed((): Record<Tab, readonly number[]> => {
    const { review } = this;
    const { table, site, ticks, errors } = review;
    const kind = this.kind.value;
    const ofKind = (rows: readonly number[]): readonly number[] =>
      kind === "both" ? rows : rows.filter((row) => table.isDocument(row) === (kind === "documents"));
    const [all, sides] = [ofKind(review.rows), ticks.value];
    return {
      all,
      in: all.filter((row) => sides[row] === 1),
      out: all.filter((row) => sides[row] === 0),
      unlabelled: all.filter((row) => sides[row] > 1),
      prefix: ofKind(review.differingFrom(table.membership(site.prefixRule), table.pages)),
      errors: ofKind([...errors.value]),
      changed: ofKind(
        review.isLabelling ? review.labelling.changed.value : review.differingFrom(review.corrections.found),
      ),
    };
  });

  /** Flipping a row neither moves nor hides it: a person working down the list would lose their place. */
  readonly rows = computed(() => {
    const words = this.query.value.toLowerCase().split(/\s+/).filter(Boolean);
    const [{ name }] = [this.tab.value, this.kind.value];
    const inTab = new Set(untracked(() => this.tabs.value[name]));
    const inPart = this.part.value && new Set(this.part.value.pages);
    return this.#order.value.filter(
      (row) =>
        inTab.has(row) &&
        (inPart?.has(row) ?? true) &&
        words.every((word) => this.#searchTexts.value[row].includes(word)),
    );
  });

  /** What a preview changes, then the errors, then the rest by how near they lie to the edge. */
  readonly #order = computed(() => {
    const { review } = this;
    const previewed = new Set(review.preview.value ? review.differingFrom(review.corrections.ticks.value) : []);
    const ranks = review.table.all.map(
      (row) => review.certainty(row) - (previewed.has(row) ? 4 : 0) - (this.#firstErrors.has(row) ? 2 : 0),
    );
    return review.table.all.toSorted((a, b) => ranks[a] - ranks[b]);
  });
  readonly #firstErrors: ReadonlySet<number>;
  readonly #searchTexts = computed(() => {
    const { all, titles, urls } = this.review.table;
    // A document's reason names a page, which a search for that page's folder must not find.
    const reasonOf = (row: number): string => this.review.explain(row).reason.replace(/\S*\/\S*$/, "");
    return all.map((row) => `${titles[row]} ${urls[row]} ${readable(urls[row])} ${reasonOf(row)}`.toLowerCase());
  });

  constructor(private readonly review: Review) {
    this.#firstErrors = review.errors.peek();
  }

  /** Narrows the list to a part, or widens it again if that part is the one picked. */
  pick(part: Part): void {
    this.part.value = this.part.value?.pages === part.pages ? null : part;
    this.tab.value = { name: "all" };
  }
}
