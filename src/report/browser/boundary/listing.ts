import { computed, signal, untracked } from "@preact/signals";
import { readable, searchFor } from "../text.js";
import type { SiteEditor } from "./site-editor.js";

export type Tab = "all" | "in" | "out" | "unlabelled" | "prefix" | "errors" | "changed";

export type Kind = "both" | "pages" | "documents";

/** A part of the crawl that the person picked in the tree, on the map or among the traps. */
export interface Subset {
  name: string;
  pages: readonly number[];
}

/** Which rows the list shows, and in what order, for one task. */
export class Listing {
  readonly query = signal("");
  readonly subset = signal<Subset | null>(null);
  readonly kind = signal<Kind>("both");
  /** An object, so that choosing the same tab again brings its rows up to date. */
  readonly tab = signal<{ name: Tab }>({ name: "all" });

  readonly tabs = computed((): Record<Tab, readonly number[]> => {
    const { editor } = this;
    const { table, site, ticks, errors } = editor;
    const kind = this.kind.value;
    const ofKind = (rows: readonly number[]): readonly number[] =>
      kind === "both" ? rows : rows.filter((row) => table.isDocument(row) === (kind === "documents"));
    const [all, sides] = [ofKind(editor.rows), ticks.value];
    return {
      all,
      in: all.filter((row) => sides[row] === 1),
      out: all.filter((row) => sides[row] === 0),
      unlabelled: all.filter((row) => sides[row] > 1),
      prefix: ofKind(editor.differingFrom(table.membership(site.prefixRule), table.pages)),
      errors: ofKind([...errors.value]),
      changed: ofKind(
        editor.isLabelling ? editor.labelling.changed.value : editor.differingFrom(editor.corrections.found),
      ),
    };
  });

  /** Flipping a row neither moves nor hides it: a person working down the list would lose their place. */
  readonly rows = computed(() => {
    const matches = searchFor(this.query.value);
    const isSearching = this.query.value.trim() !== "";
    // Reading `kind` makes the list follow it, though the tabs themselves are read untracked.
    const [{ name }] = [this.tab.value, this.kind.value];
    const inTab = new Set(untracked(() => this.tabs.value[name]));
    const inSubset = this.subset.value && new Set(this.subset.value.pages);
    return this.#order.value.filter(
      (row) =>
        inTab.has(row) && (inSubset?.has(row) ?? true) && (!isSearching || matches(this.#searchTexts.value[row])),
    );
  });

  /** What a preview changes, then the errors, then the rest by how borderline they are. */
  readonly #order = computed(() => {
    const { editor } = this;
    const previewed = new Set(editor.preview.value ? editor.differingFrom(editor.corrections.ticks.value) : []);
    const ranks = editor.table.all.map(
      (row) => editor.certainty(row) - (previewed.has(row) ? 4 : 0) - (this.#firstErrors.has(row) ? 2 : 0),
    );
    return editor.table.all.toSorted((a, b) => ranks[a] - ranks[b]);
  });
  readonly #firstErrors: ReadonlySet<number>;
  readonly #searchTexts = computed(() => {
    const { all, titles, urls } = this.editor.table;
    // A document's reason names a page, which a search for that page's folder must not find.
    const reasonOf = (row: number): string => this.editor.explain(row).reason.replace(/\S*\/\S*$/, "");
    return all.map((row) => `${titles[row]} ${urls[row]} ${readable(urls[row])} ${reasonOf(row)}`);
  });

  constructor(private readonly editor: SiteEditor) {
    this.#firstErrors = editor.errors.peek();
  }

  /** Narrows the list to a subset, or widens it again if that subset is the one picked. */
  pick(subset: Subset): void {
    this.subset.value = this.subset.value?.pages === subset.pages ? null : subset;
    this.tab.value = { name: "all" };
  }
}
