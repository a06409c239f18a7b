import type { RemoveResult } from "../../jobs/remove.js";
import { groupBy } from "../../run/collections.js";
import { counted } from "../../run/wording.js";
import { REMOVAL_REASONS } from "../../takedown/reasons.js";
import { archiveTable } from "./archives.js";
import type { Block } from "./layouts.js";
import type { Table } from "./table.js";
import { printable } from "./terminal.js";

const LINES_SHOWN = 20;

const COPY_REASONS = { payload: "the same bytes", size: "another size of the picture" };

/** What goes, what is left of it, and what that breaks. */
export function removalSummary(result: RemoveResult): Block[] {
  const { dryRun, removed, copies, mentions, stillUsed, broken, closeCalls, repeated, unsearched, leftOut } = result;
  const records = removed.reduce((sum, each) => sum + each.records, 0);
  const byReason = groupBy(removed, ({ reason }) => reason);
  const isOnePage = (byReason.get("named")?.length ?? 0) === 1;
  const from = (of: string): string => (isOnePage && of === byReason.get("named")?.[0].url ? "" : `, from ${of}`);
  return [
    [
      `${dryRun ? "Would remove" : "Removed"} ${counted(records, "record")} at ${counted(removed.length, "URL")}.`,
      ...(leftOut.credentials > 0
        ? [`Left out for their credentials: ${counted(leftOut.credentials, "record")}.`]
        : []),
      ...(leftOut.sourceInfo > 0
        ? [`Left out as the sources' warcinfo: ${counted(leftOut.sourceInfo, "record")}.`]
        : []),
    ].join("\n"),
    ...Object.entries(REMOVAL_REASONS).flatMap(([reason, meaning]) =>
      listOf(
        meaning,
        removed.filter((each) => each.reason === reason).map(({ url }) => url),
      ),
    ),
    ...listOf("Removed on a close call, though other pages may need them; an `in` row keeps one", closeCalls),
    ...(copies.length === 0 && removed.length > 0 ? ["No copy was found in what stays."] : []),
    ...listOf(
      "Copies that stay; --copies removes them",
      copies.map(
        ({ url, of, reason, text }) => `${url}  (${reason === "text" ? `"${text}"` : COPY_REASONS[reason]}${from(of)})`,
      ),
    ),
    ...listOf(
      "Its files that stay, since others use them",
      stillUsed.map(({ url, usedBy }) => `${url}  (used by ${someOf(usedBy)})`),
    ),
    ...listOf(
      "Too little for a copy, and stays",
      mentions.map(({ url, of, text }) => `${url}  (${text ? `"${text}"` : COPY_REASONS.payload}${from(of)})`),
    ),
    ...listOf(
      "Text that stays, since the site repeats it",
      repeated.map(({ text, pages }) => `"${text}"  (as on ${pages[0]})`),
    ),
    ...listOf("Not searched for text", unsearched, 5),
    ...listOf(
      "Now missing from what stays",
      broken.map(({ url, linkedFrom, usedBy }) => {
        const ways = [
          ...(usedBy.length > 0 ? [`used by ${someOf(usedBy)}`] : []),
          ...(linkedFrom.length > 0 ? [`linked from ${someOf(linkedFrom)}`] : []),
        ];
        return `${url}  (${ways.join("; ")})`;
      }),
    ),
    archiveTable(result),
  ];
}

/** All the lists of URLs, whole. */
export function removalTable({
  removed,
  copies,
  mentions,
  stillUsed,
  broken,
  closeCalls,
  unsearched,
}: RemoveResult): Table {
  const rowsOf = (finding: string, rows: readonly object[]): object[] => rows.map((row) => ({ finding, ...row }));
  const breaks = broken.flatMap(({ url: of, linkedFrom, usedBy }) => [
    ...linkedFrom.map((url) => ({ url, of, reason: "link" })),
    ...usedBy.map((url) => ({ url, of, reason: "use" })),
  ]);
  return {
    columns: ["finding", "url", "reason", "of", "text"].map((name) => ({ name })),
    rows: [
      ...rowsOf("removed", removed),
      ...rowsOf(
        "close-call",
        closeCalls.map((url) => ({ url })),
      ),
      ...rowsOf("copy", copies),
      ...rowsOf("still-used", stillUsed),
      ...rowsOf("mention", mentions),
      ...rowsOf(
        "unsearched",
        unsearched.map((url) => ({ url })),
      ),
      ...rowsOf("broken", breaks),
    ],
  };
}

function listOf(heading: string, lines: readonly string[], shown = LINES_SHOWN): string[] {
  if (lines.length === 0) return [];
  const more =
    lines.length > shown ? [`and ${(lines.length - shown).toLocaleString("en")} more, which --format json lists`] : [];
  const indented = [...lines.slice(0, shown), ...more].map((line) => `  ${printable(line)}`);
  return [[`${heading}: ${lines.length.toLocaleString("en")}`, ...indented].join("\n")];
}

function someOf(urls: readonly string[]): string {
  return urls.length === 1 ? urls[0] : `${urls[0]} and ${(urls.length - 1).toLocaleString("en")} more`;
}
