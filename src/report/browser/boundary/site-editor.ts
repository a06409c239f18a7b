import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { AlternativeData, DocumentReason, SiteData } from "../../boundary-data.js";
import { unpackRows } from "../../row-set.js";
import { Corrections, type OverrideFiles } from "./corrections.js";
import { Labelling, UNLABELLED } from "./labelling.js";
import type { Marking } from "./marking.js";
import type { Membership, RowTable } from "./row-table.js";

/** The two jobs that a report serves. Each has its own ticks, its own undo and its own file. */
export type Task = "correcting" | "labelling";

export interface Explanation {
  reason: string;
  /** Documents have none. */
  score?: number;
  linksFromSite?: number;
}

/** One site, and what a person has done to it. */
export class SiteEditor {
  readonly corrections: Corrections;
  readonly labelling: Labelling;
  /**
   * A boundary that is shown in place of the one in use, without changing it. With no alternative, it is the one found.
   */
  readonly preview = signal<{ alternative: AlternativeData | undefined } | null>(null);

  /** The boundary on the screen. Labels are scored against the run's own, as a new run would score them. */
  readonly shown = computed(() => {
    if (this.isLabelling) return this.table.membership(this.site.inside, this.site.boundary);
    const preview = this.preview.value;
    return preview ? this.corrections.sidesWith(preview.alternative) : this.corrections.ticks.value;
  });
  /** What the ticks in the lists show. */
  readonly ticks = computed(() => (this.isLabelling ? this.labelling.ticks.value : this.shown.value));
  /** The pages that the labels, if any, put on the other side. */
  readonly errors = computed(() => {
    const [labels, shown] = [this.labelling.ticks.value, this.shown.value];
    const pages = this.labelling.hasLabels.value ? this.table.pages : [];
    return new Set(pages.filter((page) => labels[page] !== UNLABELLED && labels[page] !== shown[page]));
  });

  readonly #explanations: Map<number, number>;
  readonly #documents: Map<number, DocumentReason>;

  constructor(
    readonly site: SiteData,
    readonly table: RowTable,
    private readonly task: ReadonlySignal<Task>,
    files: ReadonlySignal<OverrideFiles>,
    onEdit: (task: Task) => void,
  ) {
    this.corrections = new Corrections(site, table, files, () => {
      this.preview.value = null;
      onEdit("correcting");
    });
    this.labelling = new Labelling(site, table, () => onEdit("labelling"));
    this.#explanations = new Map(unpackRows(site.explained.pages).map((page, index) => [page, index]));
    this.#documents = new Map(site.documents.map((document) => [document.row, document]));
  }

  get isLabelling(): boolean {
    return this.task.value === "labelling";
  }

  get marking(): Marking {
    return this.isLabelling ? this.labelling : this.corrections;
  }

  /** Only pages have labels. */
  get rows(): readonly number[] {
    return this.isLabelling ? this.table.pages : this.table.all;
  }

  /** The run's reason for a row. With many seeds, the report has none for pages far from this site. */
  explain(row: number): Explanation {
    const at = this.#explanations.get(row);
    const { scores, reasons, wordings, linksFromSite } = this.site.explained;
    const unexplained = this.table.isDocument(row) ? "nothing in the site leads to it" : "not scored in this report";
    const explanation =
      at === undefined
        ? { reason: this.#documents.get(row)?.reason ?? unexplained }
        : { score: scores[at], reason: wordings[reasons[at]], linksFromSite: linksFromSite[at] };
    if (!this.corrections.goesWithTakedown(row)) return explanation;
    return { ...explanation, reason: "goes with something that an override takes down" };
  }

  /** From 0 for a borderline row, to 1 for one that the site has nothing to do with. */
  certainty(row: number): number {
    const at = this.#explanations.get(row);
    if (at !== undefined) return Math.abs(this.site.explained.scores[at] - 0.5);
    const document = this.#documents.get(row);
    return document ? (document.isCloseCall ? 0 : 0.5) : 1;
  }

  differingFrom(other: Membership, among = this.rows): number[] {
    const shown = this.shown.value;
    return among.filter((row) => shown[row] !== other[row]);
  }

  mark(rows: readonly number[], inside: boolean, folder?: string): void {
    if (this.#canMark()) this.marking.mark(rows, inside, folder);
  }

  flip(rows: readonly number[], folder?: string): void {
    if (this.#canMark()) this.marking.flip(rows, folder);
  }

  #canMark(): boolean {
    if (this.preview.value)
      this.marking.status.value = "This is a preview. Use it or close it before you change pages.";
    return !this.preview.value;
  }
}
