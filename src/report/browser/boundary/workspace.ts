import { batch, computed, signal } from "@preact/signals";
import { entriesFor } from "../../../labels/entries.js";
import { entryFileOf, overrideRowsOf, overridesText, type OverrideRow } from "../../../labels/override-rows.js";
import { overrideFileOf, overridesFor, type OverrideFile } from "../../../labels/overrides.js";
import { parseList } from "../../../labels/table.js";
import { linesOf } from "../../../labels/text.js";
import { REVIEW_CODES } from "../../../review/codes.js";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import type { BoundaryData, SiteData } from "../../boundary-data.js";
import { packSortedRows, unpackRows } from "../../row-set.js";
import { rowsNamedIn, type OverrideFiles } from "./corrections.js";
import { labelsToDownload } from "./labelling.js";
import type { UndoStep } from "./marking.js";
import { mergeRows, overridesToDownload } from "./overrides-download.js";
import { RowTable } from "./row-table.js";
import { SiteEditor, type Task } from "./site-editor.js";

/** All that a person has done, as the browser stores it. A site is named by its index in the report. */
export interface Work {
  version: 1;
  task: Task;
  loaded: readonly OverrideRow[];
  sites: { site: number; corrections: readonly UndoStep[]; labels: readonly UndoStep[] }[];
  lookedAt: number[];
  /** The tasks with steps that are in no saved file. */
  unsaved: Task[];
}

/** The whole report: its sites, the one that is open, and the work done on each. */
export class Workspace {
  readonly table: RowTable;
  /** The sites as the front page lists them: those to review first, the gravest on top, then the least certain. */
  readonly order: readonly SiteData[];
  /** Undefined while the front page is shown. */
  readonly current = signal<SiteEditor | undefined>(undefined);
  /** An editor takes memory for every row of the crawl, so only the sites that were opened or changed have one. */
  readonly editors = signal<ReadonlyMap<SiteData, SiteEditor>>(new Map());
  readonly task = signal<Task>("correcting");
  readonly lookedAt = signal<ReadonlySet<SiteData>>(new Set());
  /** The task whose file was just downloaded, until the person says that it arrived. No browser tells a page that. */
  readonly downloaded = signal<Task | undefined>(undefined);

  readonly changes = computed((): Record<Task, number> => {
    const editors = [...this.editors.value.values()];
    const sum = (of: "corrections" | "labelling"): number =>
      editors.reduce((count, editor) => count + editor[of].changed.value.length, 0);
    return { correcting: sum("corrections"), labelling: sum("labelling") };
  });
  readonly unsaved = computed(() => this.#edited.value.filter((task) => this.changes.value[task] > 0));

  /** How many pages and documents the download of overrides brings back from takedowns. */
  readonly lifted = computed(() =>
    [...this.editors.value.values()].reduce((count, { corrections }) => count + corrections.lifted.value.size, 0),
  );
  readonly canUndoLoad = computed(() => this.#beforeLoad.value !== undefined);

  /** Kept until the next step, since a file that is loaded by mistake replaces marks. */
  readonly #beforeLoad = signal<{ work: Work | undefined } | undefined>(undefined);
  readonly #given = computed(() => entryFileOf(this.data.overrides));
  readonly #edited = signal<readonly Task[]>([]);
  readonly #loaded = signal<readonly OverrideRow[]>([]);
  readonly #inForce = computed(() => {
    const [given, loaded] = [this.data.overrides, this.#loaded.value];
    return loaded.length > 0 ? mergeRows(this.table, given, loaded) : given;
  });
  readonly #files = computed((): OverrideFiles => ({
    given: this.#given.value,
    all: entryFileOf(this.#inForce.value),
    loaded: entryFileOf(this.#loaded.value),
  }));

  constructor(readonly data: BoundaryData) {
    this.table = new RowTable(data);
    const severity = ({ review }: SiteData): number =>
      review.length > 0 ? REVIEW_CODES.indexOf(review[0].code) : REVIEW_CODES.length;
    this.order = data.sites.toSorted((a, b) => severity(a) - severity(b) || (a.confidence ?? 1) - (b.confidence ?? 1));
    if (data.labels) this.task.value = "labelling";
  }

  get hasFrontPage(): boolean {
    return this.data.sites.length !== 1 || this.data.failedSeeds.length > 0;
  }

  /** Opens the site at an index, or the front page if there is no such site. */
  open(index: number): void {
    const site = this.data.sites.find((_, at) => at === index || !this.hasFrontPage);
    this.current.value = site && this.editorOf(site);
  }

  editorOf(site: SiteData): SiteEditor {
    const editor =
      this.editors.value.get(site) ??
      new SiteEditor(site, this.table, this.task, this.#files, (task) => this.#setEdited(task, true));
    if (!this.editors.value.has(site)) this.editors.value = new Map(this.editors.value).set(site, editor);
    return editor;
  }

  switchTo(task: Task): void {
    if (this.current.value) this.current.value.preview.value = null;
    this.task.value = task;
  }

  setLookedAt(site: SiteData, isLookedAt: boolean): void {
    const sites = new Set(this.lookedAt.value);
    if (isLookedAt) sites.add(site);
    else sites.delete(site);
    this.lookedAt.value = sites;
    this.#beforeLoad.value = undefined;
  }

  /** What a task's download holds. */
  csvFor(task: Task): string {
    // A site that was found right counts as labelled, even if it has not been opened since a reload.
    if (task === "labelling" && !this.data.labels) for (const site of this.lookedAt.value) this.editorOf(site);
    const editors = [...this.editors.value.values()];
    if (task === "correcting") {
      const corrected = editors.map(({ corrections }) => corrections);
      return overridesText(overridesToDownload(this.table, this.#inForce.value, corrected));
    }
    // A copy of the boundary is no truth until a person has looked at it, and is not added to given labels.
    const isWanted = (editor: SiteEditor): boolean =>
      editor.labelling.changed.value.length > 0 ||
      (!this.data.labels && (editor === this.current.value || this.lookedAt.value.has(editor.site)));
    const labellings = editors.filter(isWanted).map(({ labelling }) => labelling);
    return overridesText(labelsToDownload(this.table, labellings));
  }

  markSaved(task: Task): void {
    this.#setEdited(task, false);
  }

  /**
   * Adds the lines of an overrides file, which outrank earlier marks, and says what came of it. Throws if it is no such
   * file.
   */
  load(name: string, text: string): string {
    const { table, data } = this;
    const file = overrideFileOf(name, parseList(name, linesOf(name, text)));
    // Two lines that contradict each other only show when they are matched.
    for (const { seed } of data.sites) overridesFor(file, seed, table.captured);
    const rows = overrideRowsOf(file);
    const given = new Set(data.overrides);
    const liftedBefore = this.lifted.value;
    batch(() => {
      this.#beforeLoad.value = { work: this.work };
      this.#loaded.value = mergeRows(table, data.overrides, this.#loaded.value, rows).filter((row) => !given.has(row));
      for (const { site, corrections } of this.editors.value.values()) {
        const named = new Set(rowsNamedIn(file, site, table));
        corrections.undone.value = [];
        corrections.edits.value = corrections.edits.value.flatMap((edit) => withoutRows(edit, named));
      }
      this.#openLoaded();
      this.switchTo("correcting");
      this.downloaded.value = undefined;
    });
    return this.#describeLoad(file, rows, this.lifted.value - liftedBefore);
  }

  undoLoad(): void {
    const before = this.#beforeLoad.value;
    if (before) this.work = before.work;
  }

  /** Undefined if there is none. */
  get work(): Work | undefined {
    const { sites: all } = this.data;
    const sites = [...this.editors.value.values()]
      .map(({ site, corrections, labelling }) => ({
        site: all.indexOf(site),
        corrections: corrections.edits.value,
        labels: labelling.edits.value,
      }))
      .filter(({ corrections, labels }) => corrections.length + labels.length > 0)
      // Two tabs must store the same work alike, or each would keep writing over the other.
      .sort((a, b) => a.site - b.site);
    const [loaded, lookedAt] = [this.#loaded.value, Array.from(this.lookedAt.value, (site) => all.indexOf(site))];
    if (sites.length + loaded.length + lookedAt.length === 0) return undefined;
    return { version: 1, task: this.task.value, loaded, sites, lookedAt, unsaved: [...this.#edited.value] };
  }

  set work(work: Work | undefined) {
    const { sites } = this.data;
    batch(() => {
      const edits = new Map(work?.sites.map((each) => [this.editorOf(sites[each.site]), each]));
      for (const editor of this.editors.value.values()) {
        const { corrections, labelling } = editor;
        corrections.edits.value = edits.get(editor)?.corrections ?? [];
        labelling.edits.value = edits.get(editor)?.labels ?? [];
        corrections.undone.value = labelling.undone.value = [];
      }
      this.#loaded.value = work?.loaded ?? [];
      this.#openLoaded();
      this.lookedAt.value = new Set(work?.lookedAt.map((site) => sites[site]));
      this.#edited.value = work?.unsaved ?? [];
      this.downloaded.value = this.#beforeLoad.value = undefined;
      this.switchTo(work?.task ?? this.task.value);
    });
  }

  #describeLoad(file: OverrideFile, rows: readonly OverrideRow[], lifted: number): string {
    const { table, data } = this;
    const used = new Set(data.sites.flatMap(({ seed }) => entriesFor(file, seed, table.captured)));
    const others = [...file.bySeed.values()].filter((entries) => !used.has(entries)).flat().length;
    const inForce = new Set(this.#loaded.value);
    const takedowns = countWhere(rows, (row) => !row.inside && !row.type && inForce.has(row));
    return [
      `Loaded ${counted(rows.length, "line")} from ${file.path}.`,
      others > 0 && `${counted(others, "line")} for other seeds will be kept in the download.`,
      lifted > 0 && `It lifts ${counted(lifted, "takedown")}.`,
      takedowns > 0 &&
        `It has ${counted(takedowns, "takedown")} that this run was not given. More may go with a takedown than is shown here: to see it, make a new report with --overrides.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** A site's editor is what applies the loaded lines to it. */
  #openLoaded(): void {
    const { loaded } = this.#files.value;
    for (const site of loaded.bySeed.size > 0 ? this.data.sites : []) {
      if (entriesFor(loaded, site.seed, this.table.captured).some(({ length }) => length > 0)) this.editorOf(site);
    }
  }

  #setEdited(task: Task, isEdited: boolean): void {
    this.#edited.value = [...this.#edited.value.filter((other) => other !== task), ...(isEdited ? [task] : [])];
    this.downloaded.value = this.#beforeLoad.value = undefined;
  }
}

function withoutRows(edit: UndoStep, rows: ReadonlySet<number>): UndoStep[] {
  if (!("rows" in edit)) return [edit];
  const left = unpackRows(edit.rows).filter((row) => !rows.has(row));
  return left.length > 0 ? [{ ...edit, rows: packSortedRows(left) }] : [];
}
