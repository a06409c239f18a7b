import { computed, type ReadonlySignal } from "@preact/signals";
import type { ListEntry } from "../../../labels/entries.js";
import { overridesFor, type OverrideFile, type Overrides } from "../../../labels/overrides.js";
import { isPrefix, ruleKey } from "../../../labels/rules.js";
import { countWhere } from "../../../run/collections.js";
import { counted } from "../../../run/wording.js";
import type { AlternativeData, SetId, SiteData } from "../../boundary-data.js";
import { sumOver, unpackRows } from "../../row-set.js";
import { Marking, type Mark } from "./marking.js";
import type { Membership, RowTable } from "./row-table.js";

/** The overrides in force. */
export interface OverrideFiles {
  /** Those that the run was given. */
  given: OverrideFile;
  /** Those that were loaded into the report, of which the run knew nothing. */
  loaded: OverrideFile;
  /** Both, merged. */
  all: OverrideFile;
}

/** Deciding what one site's archive holds: a boundary, then the overrides, then a person's marks. */
export class Corrections extends Marking {
  /** What the run's archive holds. */
  readonly found: Membership;
  /** The alternative in use, if any. */
  readonly boundary = computed(() => {
    const id = this.edits.value.findLast((edit) => "boundary" in edit)?.boundary;
    return this.site.alternatives.find((alternative) => alternative.id === id);
  });
  readonly ticks = computed(() => this.sidesWith(this.boundary.value));
  readonly changed = computed(() => this.table.all.filter((row) => this.ticks.value[row] !== this.found[row]));
  /** The rows that the run took down and that are now in. */
  readonly lifted = computed(() => new Set(this.changed.value.filter((row) => this.wasTakenDown(row))));
  protected readonly verb = "marked";

  readonly #goesWithTakedown: ReadonlySet<number>;
  readonly #marks = computed(() => this.marks());
  readonly #overrides = computed(() => overridesFor(this.files.value.all, this.site.seed, this.table.captured));
  /** Where the loaded lines put the rows that they name. */
  readonly #loaded = computed(() => {
    const rows = rowsNamedIn(this.files.value.loaded, this.site, this.table);
    return new Map(rows.map((row) => [row, this.#verdict(row)]));
  });

  constructor(
    readonly site: SiteData,
    table: RowTable,
    private readonly files: ReadonlySignal<OverrideFiles>,
    onEdit: () => void,
  ) {
    super(table, onEdit);
    this.#goesWithTakedown = new Set(unpackRows(site.takenDown));
    this.found = table.membership(site.inside);
  }

  takeBoundary(alternative: AlternativeData | undefined): void {
    const name = alternative ? `alternative ${alternative.id}` : "the boundary as found";
    this.apply({ boundary: alternative?.id ?? 0 }, (what) => `${what} changed to match ${name}`);
  }

  /** What the archive would hold with a boundary. No boundary moves what an override or a mark has placed. */
  sidesWith(alternative: AlternativeData | undefined): Membership {
    const { table } = this;
    const sides = this.found.slice();
    if (alternative) {
      const offered = table.membership(...alternative.sets.map((set) => table.data.sets[set]));
      for (const page of table.pages) {
        if (offered[page] !== sides[page] && table.canBeListed(page))
          sides[page] = Number(this.#verdict(page) ?? offered[page]);
      }
    }
    for (const [row, inside] of this.#loaded.value) if (inside !== undefined) sides[row] = Number(inside);
    for (const [row, { inside }] of this.#marks.value) sides[row] = Number(inside);
    if (table.documents.length > 0) this.#moveDocuments(sides);
    return sides;
  }

  goesWithTakedown(row: number): boolean {
    return this.#goesWithTakedown.has(row);
  }

  isTakenDown(row: number): boolean {
    return (this.goesWithTakedown(row) && this.#verdict(row) === false) || this.#takedownOf(row) !== undefined;
  }

  /** Whether the run took it down, whatever has been loaded since. */
  wasTakenDown(row: number): boolean {
    const { given } = this.files.value;
    if (this.goesWithTakedown(row) || given.bySeed.size === 0) return this.goesWithTakedown(row);
    return overridesFor(given, this.site.seed, this.table.captured).takedownOf(this.table.urls[row]) !== undefined;
  }

  /** Whether a loaded line names it. */
  isLoaded(row: number): boolean {
    return this.#loaded.value.get(row) !== undefined;
  }

  /** The rows that a person has marked, moved or not. */
  get marked(): ReadonlyMap<number, Mark> {
    return this.#marks.value;
  }

  /** The line that takes a row down, if it covers the row's whole folder, as `/news/*,out` covers /news/2024/. */
  takedownOfFolder(folder: string, row: number): ListEntry | undefined {
    const [line, crawl] = [this.#takedownOf(row), this.table.captured];
    return line && isPrefix(line, crawl) && folder.startsWith(ruleKey(line, crawl)) ? line : undefined;
  }

  /**
   * Only a tick on its own row lifts a takedown, or on a folder that one line takes down whole, as `/news/*,out` does.
   */
  protected movableIn(rows: readonly number[], folder: string | undefined): readonly number[] {
    const isFree = (row: number): boolean =>
      this.ticks.value[row] === 1 ||
      !this.isTakenDown(row) ||
      (folder !== undefined && !!this.takedownOfFolder(folder, row));
    return rows.length === 1 && folder === undefined ? rows : rows.filter(isFree);
  }

  protected consequenceSince(before: Membership): string {
    const lifted = countWhere(this.lifted.value, (row) => before[row] === 0);
    return lifted > 0 ? `, which lifts ${counted(lifted, "takedown")}` : "";
  }

  /**
   * Documents follow their pages much as they do in `filter`. Where it might judge otherwise, the download names them.
   */
  #moveDocuments(sides: Membership): void {
    const { found, table } = this;
    const counter = (test: (page: number) => boolean): ((...sets: SetId[]) => number) => {
      const sum = sumOver(sides.map((_, row) => Number(!table.isDocument(row) && test(row))));
      return (...sets) => sets.reduce((count, set) => count + sum(table.data.sets[set]), 0);
    };
    const [now, total] = [counter((page) => sides[page] === 1), counter(() => true)];
    const [added, removed] = [
      counter((page) => sides[page] > found[page]),
      counter((page) => sides[page] < found[page]),
    ];
    // If a loaded file brings a page in and leaves its embedded PDF out, that was meant.
    const addedSinceLoading = counter((page) => sides[page] > Number(this.#loaded.value.get(page) ?? found[page]));

    for (const row of table.documents) {
      const { users, loaders, neighbours, isAtTop, reachedFrom } = table.usersOf(row);
      const sharesFolder = isAtTop || now(neighbours) > 0;
      const belongsToSite = 2 * now(neighbours) > total(neighbours) || (sharesFolder && 2 * now(users) >= total(users));
      const arrives = total(users) > 0 ? added(users) > 0 && belongsToSite : added(...reachedFrom) > 0;
      const related = now(users) + removed(users) > 0 ? [users] : [...reachedFrom, neighbours];
      const leaves = removed(...related) > 0 && now(...related) === 0;
      const isNewlyShown = (this.isLoaded(row) ? addedSinceLoading : added)(loaders) > 0;
      const mark = this.#marks.value.get(row);

      // If /uploads/ is unticked, a PDF there that a kept page embeds still stays.
      if (mark) sides[row] = Number(mark.inside || (!!mark.folder && now(loaders) > 0 && !this.isTakenDown(row)));
      else if (!arrives && !leaves && !isNewlyShown) continue;
      else if (this.isTakenDown(row)) sides[row] ||= Number(this.#returnsWithPage(row, sides, arrives));
      else if (isNewlyShown) sides[row] = 1;
      else if (this.#verdict(row) === undefined) sides[row] = Number(found[row] ? !leaves : arrives);
    }
  }

  /** Whether a document went with the takedown of a page that has now been ticked again. */
  #returnsWithPage(row: number, sides: Membership, arrives: boolean): boolean {
    const [line, { users, loaders }] = [this.#takedownOf(row), this.table.usersOf(row)];
    return unpackRows(this.table.data.sets[arrives && !line ? users : loaders]).some(
      (page) => sides[page] === 1 && this.isTakenDown(page) && (!line || line === this.#takedownOf(page)),
    );
  }

  /** Where the overrides in force put a row, if any applies to it. */
  #verdict(row: number): boolean | undefined {
    if (this.files.value.all.bySeed.size === 0) return undefined;
    const overrides = this.#overrides.value;
    if (this.goesWithTakedown(row) && !overrides.verdict(this.table.urls[row])) return false;
    return overrideOnRow(row, this.table, overrides);
  }

  #takedownOf(row: number): ListEntry | undefined {
    return this.files.value.all.bySeed.size > 0 ? this.#overrides.value.takedownOf(this.table.urls[row]) : undefined;
  }
}

export function overrideOnRow(row: number, table: RowTable, overrides: Overrides): boolean | undefined {
  const url = table.urls[row];
  return table.isDocument(row) ? overrides.documentVerdict(url) : overrides.pageVerdict(url);
}

/** The rows that a file's lines for a site name. */
export function rowsNamedIn(file: OverrideFile, { seed }: SiteData, table: RowTable): number[] {
  if (file.bySeed.size === 0) return [];
  const { captured } = table;
  const overrides = overridesFor(file, seed, captured);
  return [true, false].flatMap((inside) =>
    overrides.named(inside).flatMap((at) => [...captured.addresses.records(at)]),
  );
}
