import { computed, signal, untracked } from "@preact/signals";
import { membership } from "./pages.js";
import type { Review } from "./review.js";

export type Tab = "all" | "in" | "out" | "prefix" | "errors" | "changed";

/** A part of the crawl that the person picked in the tree, on the map or among the traps. */
export interface Part {
  name: string;
  pages: readonly number[];
}

/** Which pages the list shows, and in what order. */
export class Listing {
  readonly query = signal("");
  readonly part = signal<Part | null>(null);
  /** An object, so that choosing the same tab again brings its pages up to date. */
  readonly tab = signal<{ name: Tab }>({ name: "all" });

  readonly tabs = computed((): Record<Tab, readonly number[]> => {
    const { table, site, found, shown, errors } = this.review;
    return {
      all: table.all,
      in: table.all.filter((page) => shown.value[page]),
      out: table.all.filter((page) => !shown.value[page]),
      prefix: this.review.differingFrom(membership(site.prefixRule, table)),
      errors: [...errors.value],
      changed: this.review.differingFrom(found),
    };
  });

  /** Flipping a page neither moves nor hides its row: a person working down the list would lose their place. */
  readonly pages = computed(() => {
    const words = this.query.value.toLowerCase().split(/\s+/).filter(Boolean);
    const tab = this.tab.value.name;
    const inTab = new Set(untracked(() => this.tabs.value[tab]));
    const inPart = this.part.value && new Set(this.part.value.pages);
    return this.#order.value.filter(
      (page) =>
        inTab.has(page) &&
        (inPart?.has(page) ?? true) &&
        words.every((word) => this.#searchTexts.value[page].includes(word)),
    );
  });

  /** What a preview changes, then the errors, then the rest by how near they lie to the edge. */
  readonly #order = computed(() => {
    const { review } = this;
    const previewed = new Set(review.preview.value ? review.differingFrom(review.corrected.value) : []);
    const ranks = review.table.all.map(
      (page) => review.certainty(page) - (previewed.has(page) ? 4 : 0) - (this.#firstErrors.has(page) ? 2 : 0),
    );
    return review.table.all.toSorted((a, b) => ranks[a] - ranks[b]);
  });
  readonly #firstErrors: ReadonlySet<number>;
  readonly #searchTexts = computed(() => {
    const { all, titles, urls } = this.review.table;
    return all.map((page) => `${titles[page]} ${urls[page]} ${this.review.explain(page)?.reason ?? ""}`.toLowerCase());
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
