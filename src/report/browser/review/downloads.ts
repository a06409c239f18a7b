import { overridesText, type OverrideRow } from "../../../labels/override-rows.js";
import { spelledOut } from "../../../labels/prefix.js";
import { addressOf } from "../../../url/address.js";
import type { LendingFolder, OverridesData } from "../../data.js";
import { canBeListed, countIn } from "./pages.js";
import type { Review } from "./review.js";

/** Every page of the crawl as in or out of one site, for `--labels`. */
export function labelsCsv({ table, corrected, site }: Review): string {
  const pages = table.all.filter((page) => canBeListed(page, table));
  return overridesText(
    pages.map((page) => ({ url: table.urls[page], inside: corrected.value[page] === 1, seed: site.seedCell })),
  );
}

/** The overrides that make the same run give what the screen shows. A new line replaces a given one for the same URL. */
export function overridesCsv(reviews: readonly Review[], { given, lendingFolders }: OverridesData): string {
  const rows = [...given, ...reviews.flatMap((review) => corrections(review, lendingFolders))];
  const keyOf = ({ url, seed }: OverrideRow): string => `${seed} ${(url.endsWith("*") ? spelledOut : addressOf)(url)}`;
  return overridesText([...new Map(rows.map((row) => [keyOf(row), row])).values()]);
}

function corrections(review: Review, lendingFolders: readonly LendingFolder[]): OverrideRow[] {
  const { table, site, found, overridden } = review;
  const corrected = review.corrected.value;
  const rules = folderRules(review, lendingFolders);
  // The longest rule wins, and they come shortest first.
  const ruled = new Map(rules.flatMap(({ pages, inside }) => pages.map((page) => [page, Number(inside)])));
  const needsLine = (page: number): boolean =>
    ruled.has(page) ? ruled.get(page) !== corrected[page] || overridden[page] === 1 : corrected[page] !== found[page];
  return [
    ...rules,
    ...table.all.filter(needsLine).map((page) => ({ url: table.urls[page], inside: corrected[page] === 1 })),
  ].map(({ url, inside }) => ({ url, inside, seed: site.seedCell }));
}

interface FolderRule {
  url: string;
  inside: boolean;
  pages: number[];
}

/**
 * One line for each folder that the person marked, if it still describes that folder. A line that puts a folder out
 * takes its stylesheets and images too, so where a page that stays may need them, its pages are listed instead.
 */
function folderRules(review: Review, lendingFolders: readonly LendingFolder[]): FolderRule[] {
  const { table, found } = review;
  const corrected = review.corrected.value;
  const marked = new Map(review.edits.value.flatMap(({ folder }) => (folder ? [[folder.prefix, folder.inside]] : [])));
  const lends = (prefix: string): boolean =>
    lendingFolders.some((folder) => folder.prefix.startsWith(prefix) && prefix.length > folder.sharedLength);
  return [...marked]
    .sort(([a], [b]) => a.length - b.length)
    .flatMap(([prefix, inside]) => {
      const pages = table.all.filter((page) => table.addresses[page].startsWith(prefix));
      const pagesIn = countIn(pages, corrected);
      const describes = inside ? 2 * pagesIn > pages.length : pagesIn === 0 && !lends(prefix);
      const scheme = /^https?:\/\//i.exec(table.urls[pages[0]])?.[0];
      if (!describes || !scheme || pages.every((page) => corrected[page] === found[page])) return [];
      // One star after a page's own address would name that page alone.
      const stars = table.addresses.includes(`${prefix}*`) ? "**" : "*";
      return [{ url: scheme + prefix + stars, inside, pages }];
    });
}
