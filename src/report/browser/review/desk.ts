import { computed, signal } from "@preact/signals";
import type { BoundaryData } from "../../data.js";
import { pageTable, type PageTable } from "./pages.js";
import { Review, type Edit } from "./review.js";

/** The whole report: its sites, the one that is open, and the work done on each. */
export class Desk {
  readonly table: PageTable;
  /** Undefined while the overview of many sites is shown. */
  readonly current = signal<Review | undefined>(undefined);
  /** A review takes memory for every page of the crawl, so only the sites that were opened have one. */
  readonly reviews = signal<readonly Review[]>([]);

  readonly changes = computed(() => this.reviews.value.reduce((sum, { changed }) => sum + changed.value.length, 0));
  readonly unsaved = computed(() =>
    this.reviews.value.some(({ changed, edits }) => changed.value.length > 0 && !this.#saved.value.has(edits.value)),
  );
  /** Each site's edits as they were at the last download. */
  readonly #saved = signal(new Set<readonly Edit[]>());

  constructor(readonly data: BoundaryData) {
    this.table = pageTable(data.pages);
  }

  get hasOverview(): boolean {
    return this.data.sites.length !== 1 || this.data.failedSeeds.length > 0;
  }

  /** Opens the site at an index, or the overview if there is no such site. */
  open(index: number): void {
    const site = this.data.sites.find((_, at) => at === index || !this.hasOverview);
    const review =
      site &&
      (this.reviews.value.find((review) => review.site === site) ?? new Review(site, this.table, this.data.sets));
    if (review) this.reviews.value = [...new Set([...this.reviews.value, review])];
    this.current.value = review;
  }

  markSaved(): void {
    this.#saved.value = new Set(this.reviews.value.map(({ edits }) => edits.value));
  }
}
