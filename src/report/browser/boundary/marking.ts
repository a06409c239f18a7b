import { signal, type ReadonlySignal } from "@preact/signals";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import { packRows, unpackRows, type RowSet } from "../../row-set.js";
import type { Membership, RowTable } from "./row-table.js";

/** Puts rows in or out, wherever they were. */
export interface Mark {
  rows: RowSet;
  inside: boolean;
  /** Set if the person marked a whole folder, so that the overrides can say so in one line. */
  folder?: string;
}

/**
 * One step that can be undone, as it is also stored. `boundary` is an alternative's id, or 0 for the boundary as found.
 */
export type UndoStep = { description: string } & (Mark | { boundary: number });

/** What correcting a site and labelling it share: rows that are ticked, by steps that can be undone. */
export abstract class Marking {
  readonly edits = signal<readonly UndoStep[]>([]);
  readonly undone = signal<readonly UndoStep[]>([]);
  /** What happened last, in words. */
  readonly status = signal("");
  /** The rows on another side than the run, or the given labels, had them. */
  abstract readonly changed: ReadonlySignal<readonly number[]>;
  abstract readonly ticks: ReadonlySignal<Membership>;

  /** `onEdit` is called after each step that a person takes. */
  constructor(
    protected readonly table: RowTable,
    private readonly onEdit: () => void,
  ) {}

  /** Puts rows in or out, with the other spellings of their addresses. */
  mark(rows: readonly number[], inside: boolean, folder?: string): void {
    const listed = rows.filter((row) => this.table.canBeListed(row));
    const movable = inside ? this.movableIn(listed, folder) : listed;
    const refused = listed.length - movable.length;
    const remark = refused > 0 ? `; an override takes down ${refused} more, which must be ticked singly` : "";
    if (movable.some((row) => this.ticks.value[row] !== Number(inside))) {
      const marked = packRows(movable.flatMap((row) => this.table.spellingsOf(row)));
      const mark = { rows: marked, inside, ...(folder && { folder }) };
      this.apply(mark, (what) => `${what} ${this.verb} ${inside ? "in" : "out"}`, remark);
    } else if (listed.length < rows.length) this.status.value = "A page whose address is no URL cannot be marked.";
    else this.status.value = `Nothing changed${remark}.`;
  }

  /** Like a checkbox: puts all the rows in, unless they all are. */
  flip(rows: readonly number[], folder?: string): void {
    const movable = this.movableIn(rows, folder);
    this.mark(rows, movable.length === 0 || movable.some((row) => this.ticks.value[row] !== 1), folder);
  }

  undo(): void {
    const edit = this.edits.value.at(-1);
    if (edit) this.#set(this.edits.value.slice(0, -1), [...this.undone.value, edit], `Undone: ${edit.description}`);
  }

  redo(): void {
    const edit = this.undone.value.at(-1);
    if (edit) this.#set([...this.edits.value, edit], this.undone.value.slice(0, -1), edit.description);
  }

  /** As in "3 pages marked out". */
  protected abstract readonly verb: string;

  /** Which of some rows may be brought in when they are marked together. */
  protected abstract movableIn(rows: readonly number[], folder: string | undefined): readonly number[];

  /** What a person must be told of a step besides what it moved, as the end of a sentence. */
  protected abstract consequenceSince(before: Membership): string;

  /** The last mark on each row that has one. */
  protected marks(): Map<number, Mark> {
    const marks = new Map<number, Mark>();
    for (const edit of this.edits.value)
      if ("rows" in edit) for (const row of unpackRows(edit.rows)) marks.set(row, edit);
    return marks;
  }

  /** Takes a step. `describe` gets what moved, such as "3 pages and 1 document". */
  protected apply(step: Mark | { boundary: number }, describe: (what: string) => string, remark = ""): void {
    const [earlier, before] = [this.edits.value, this.ticks.value];
    const edit = { ...step, description: "" };
    this.edits.value = [...earlier, edit];
    const after = this.ticks.value;
    const [pages, documents] = [this.table.pages, this.table.documents].map((rows) =>
      countWhere(rows, (row) => before[row] !== after[row]),
    );
    const parts = [
      (pages > 0 || documents === 0) && counted(pages, "page"),
      documents > 0 && counted(documents, "document"),
    ];
    edit.description = describe(parts.filter(Boolean).join(" and ")) + this.consequenceSince(before) + remark;
    this.#set(this.edits.value, [], edit.description);
  }

  #set(edits: readonly UndoStep[], undone: readonly UndoStep[], status: string): void {
    this.edits.value = edits;
    this.undone.value = undone;
    this.status.value = `${status}.`;
    this.onEdit();
  }
}
