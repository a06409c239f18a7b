// The overrides with which the same run writes what the screen shows.
import { entriesFor, reachesFurther } from "../../../labels/entries.js";
import { entryFileOf, overrideRowOf, seedCell, type OverrideRow } from "../../../labels/override-rows.js";
import { overridesFor, type OverrideFile } from "../../../labels/overrides.js";
import { isPrefix, ruleKey } from "../../../labels/rules.js";
import { groupBy } from "../../../run/collections.js";
import { addressOf } from "../../../url/address.js";
import type { SiteData } from "../../boundary-data.js";
import { packRows, sumOver, unpackRows } from "../../row-set.js";
import { overrideOnRow, rowsNamedIn, type Corrections } from "./corrections.js";
import { countInside, type Membership, type RowTable } from "./row-table.js";

/**
 * The lines in force, then one for each marked folder, then one for each row that those would leave in the wrong place.
 */
export function overridesToDownload(
  table: RowTable,
  inForce: readonly OverrideRow[],
  corrected: readonly Corrections[],
): OverrideRow[] {
  const sites = corrected.filter(({ changed, edits }) => changed.value.length + edits.value.length > 0);
  const start = [...inForce, ...rowsForSeedsOnOnePage(table, inForce, sites)];
  const file = entryFileOf(start);
  const seeds = sites.map(({ site }) => seedCell(file, table.captured, site.seed) ?? site.seedCells.overrides);
  const folders = sites.flatMap((site, at) => folderRows(site, table, seeds[at]));
  const withFolders = mergeRows(table, start, folders);
  const [withFoldersFile, foldersFile] = [entryFileOf(withFolders), entryFileOf(folders)];
  const singles = sites.flatMap((site, at) => singleUrlRows(site, table, withFoldersFile, foldersFile, seeds[at]));
  return mergeRows(table, withFolders, singles);
}

/**
 * If /chem redirects to /chemistry/ and both are seeds, one that has no lines of its own takes those of the other. So
 * each gets its own: a copy of those that it has now, or else one that confirms its seed's page.
 */
function rowsForSeedsOnOnePage(
  table: RowTable,
  inForce: readonly OverrideRow[],
  corrected: readonly Corrections[],
): OverrideRow[] {
  const file = entryFileOf(inForce);
  const byPage = groupBy(table.data.sites, ({ seedPage }) => seedPage);
  const sharing = new Set(
    corrected.map(({ site }) => byPage.get(site.seedPage) ?? []).filter(({ length }) => length > 1),
  );
  const ownRows = ({ seed, seedPage, inside }: SiteData): OverrideRow[] => {
    const [, lines] = entriesFor(file, seed, table.captured);
    if (lines.length > 0) return lines.map((line) => ({ ...overrideRowOf(line, ""), seed }));
    return [{ url: table.urls[seedPage], inside: table.membership(inside)[seedPage] === 1, seed, type: "correction" }];
  };
  return [...sharing].flat().flatMap(ownRows);
}

/** One line for each folder that the person marked, if it still describes most of that folder. */
function folderRows(corrections: Corrections, table: RowTable, seed: string): OverrideRow[] {
  const { found, ticks, edits } = corrections;
  const marked = new Map(
    edits.value.flatMap((edit) => ("rows" in edit && edit.folder ? [[edit.folder, edit.inside]] : [])),
  );
  return [...marked].flatMap(([folder, inside]): OverrideRow[] => {
    const rows = table.all.filter((row) => table.addresses[row].startsWith(folder));
    const agreeing = inside ? countInside(rows, ticks.value) : rows.length - countInside(rows, ticks.value);
    const moved = rows.filter((row) => ticks.value[row] !== found[row] && ticks.value[row] === Number(inside));
    const scheme = /^https?:\/\//i.exec(table.urls[rows[0]])?.[0];
    if (2 * agreeing < rows.length || moved.length === 0 || !scheme) return [];
    // One star after a page's own address would name that page alone.
    const url = `${scheme}${folder}${isPrefix({ url: `${scheme}${folder}*` }, table.captured) ? "*" : "**"}`;
    const isException = inside && moved.some((row) => corrections.takedownOfFolder(folder, row));
    // An exception for /staff/* would also bring back the photograph on a page there that is to stay out.
    if (isException && rows.some((row) => ticks.value[row] === 0 && corrections.takedownOfFolder(folder, row)))
      return [];
    return [{ url, inside, seed, type: isException ? "exception" : "correction" }];
  });
}

/** A line for each row that would otherwise end on another side than the screen shows. */
function singleUrlRows(
  corrections: Corrections,
  table: RowTable,
  withFolders: OverrideFile,
  folders: OverrideFile,
  seed: string,
): OverrideRow[] {
  const { site, found, ticks, changed } = corrections;
  const overrides = overridesFor(withFolders, site.seed, table.captured);
  const unsure = new Set(unsureRows(corrections, table));
  const takenDown = rowsNamedIn(withFolders, site, table).filter((row) => overrides.takedownOf(table.urls[row]));
  const reachedFrom = (some: Membership): ((row: number) => boolean) => {
    const countAmong = sumOver(some);
    return (row) => table.usersOf(row).reachedFrom.some((set) => countAmong(table.data.sets[set]) > 0);
  };
  const fromAny = reachedFrom(table.membership(packRows(takenDown), site.takenDown));
  // The report cannot tell what goes with a takedown that was loaded after the run, so it must spare nothing from one.
  const fromLoaded = reachedFrom(table.membership(packRows(takenDown.filter((row) => !corrections.wasTakenDown(row)))));
  const isUsedByTakedown = (row: number): boolean => table.isDocument(row) && fromAny(row) && !fromLoaded(row);
  const rows = new Set([
    ...changed.value,
    ...rowsNamedIn(folders, site, table),
    ...unsure,
    ...corrections.marked.keys(),
  ]);
  return [...Uint32Array.from(rows).sort()].flatMap((row): OverrideRow[] => {
    const [url, inside] = [table.urls[row], ticks.value[row] === 1];
    const side = overrideOnRow(row, table, overrides) ?? (unsure.has(row) ? undefined : found[row] === 1);
    // Only a plain line of its own keeps what would go with a takedown.
    const needsOwnLine = inside && (corrections.goesWithTakedown(row) || (unsure.has(row) && isUsedByTakedown(row)));
    if ((side === inside && !needsOwnLine) || !table.canBeListed(row)) return [];
    // If a loaded file lifted a takedown, unticking the row must bring that back, and not a mere correction.
    if (!inside && corrections.wasTakenDown(row) && !corrections.isTakenDown(row)) return [{ url, inside, seed }];
    if (!needsOwnLine && !(inside && overrides.takedownOf(url))) return [{ url, inside, seed, type: "correction" }];
    return [table.isDocument(row) ? { url, inside, seed } : { url, inside, seed, type: "exception" }];
  });
}

/**
 * The rows that `filter` might move by itself, so that the download must name them: documents, and whatever went with a
 * takedown. A site can gain those only if a row was added, and lose them only if one was removed.
 */
function unsureRows({ site, found, ticks, changed }: Corrections, table: RowTable): number[] {
  const { sets, frames } = table.data;
  const sides = ticks.value;
  const [gained, lost] = [1, 0].map((side) => changed.value.some((row) => sides[row] === side));
  const [now, total] = [sumOver(sides), sumOver(sides.map(() => 1))];
  const sufficientPages = new Map(site.documents.map(({ row, keptBy }) => [row, keptBy]));
  const framed = new Set(frames.map(([page]) => page));
  const isWholeCrawl = table.pages.every((page) => sides[page] === 1 || framed.has(page));
  const unsure = table.documents.filter((row) => {
    if (sides[row] !== found[row]) return true;
    if (sides[row] === 1) return lost && !sufficientPages.get(row)?.every((page) => sides[page] === 1);
    const { reachedFrom, neighbours } = table.usersOf(row);
    const hasAllNeighbours = now(sets[neighbours]) > 0 && now(sets[neighbours]) === total(sets[neighbours]);
    return gained && (isWholeCrawl || hasAllNeighbours || reachedFrom.some((set) => now(sets[set]) > 0));
  });
  return gained ? [...unsure, ...unpackRows(site.takenDown).filter((row) => !table.isDocument(row))] : unsure;
}

/**
 * A later line replaces an earlier one for the same URL and seed. But if they agree, the type that reaches further
 * stays, and a correction never replaces a takedown.
 */
export function mergeRows(table: RowTable, ...lists: (readonly OverrideRow[])[]): OverrideRow[] {
  const merged = new Map<string, OverrideRow>();
  for (const row of lists.flat()) {
    const key = [row.seed && addressOf(row.seed), isPrefix(row, table.captured), ruleKey(row, table.captured)].join(
      " ",
    );
    const earlier = merged.get(key);
    const isTakedown = earlier?.inside === false && !earlier.type;
    const replaces =
      !earlier ||
      (earlier.inside === row.inside ? reachesFurther(row, earlier) : !isTakedown || !reachesFurther(earlier, row));
    if (replaces) merged.set(key, row);
  }
  return [...merged.values()];
}
