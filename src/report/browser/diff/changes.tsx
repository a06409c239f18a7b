// Finding, counting and naming changes, alike on the front page, in a site and in a folder.
import type { VNode } from "preact";
import type { Review } from "../../../review/codes.js";
import { tally } from "../../../run/collections.js";
import {
  CHANGE_KINDS,
  type ChangedSite,
  type ChangeKind,
  type ChangeRow,
  type DiffData,
} from "../../collection-data.js";
import { Figure } from "../parts.js";
import { count, filesText, searchFor } from "../text.js";

const REASONS: Record<Review["code"], string> = {
  "no-site": "No site",
  replaced: "Replaced",
  "seed-left-site": "Seed left its site",
  shrunk: "Shrunk",
  "missing-originals": "Originals missing",
  "thin-capture": "Thin capture",
  "doubtful-boundary": "Doubtful boundary",
};

/** These tell of a fault in the crawl, and of no change in the site. */
const FAULTS: Partial<Record<ChangeKind, string>> = {
  "not crawled": "still linked, but missed",
  "not compared": "revisits with no original",
};

/** Those with the query's words in their title or in either address. */
export function matching({ changes }: ChangedSite, query: string): ChangeRow[] {
  const matches = searchFor(query);
  return changes.filter(({ title, url, to = "" }) => matches(title, url, to));
}

export function countKinds(changes: readonly ChangeRow[]): Map<ChangeKind, number> {
  return tally(changes.map(({ change }) => change));
}

/** The kinds that occur, always in one order. */
export function kindsIn(changes: readonly ChangeRow[]): ChangeKind[] {
  const counts = countKinds(changes);
  return CHANGE_KINDS.filter((kind) => counts.has(kind));
}

export function capitalised(kind: ChangeKind): string {
  return kind[0].toUpperCase() + kind.slice(1);
}

/** "3 added, 1 moved". Each of `kinds` has its column, so that rows line up. */
export function Counts({ changes, kinds }: { changes: readonly ChangeRow[]; kinds: readonly ChangeKind[] }): VNode {
  const counts = countKinds(changes);
  return (
    <span class="counts">
      {kinds.map((kind) => (
        <span data-kind={kind}>
          {counts.has(kind) && (
            <>
              <b>{count(counts.get(kind) ?? 0)}</b> {kind}{" "}
            </>
          )}
        </span>
      ))}
    </span>
  );
}

export function ChangeFigures({ changes }: { changes: readonly ChangeRow[] }): VNode {
  const counts = countKinds(changes);
  return (
    <>
      {CHANGE_KINDS.filter((kind) => kind !== "not compared" || counts.has(kind)).map((kind) => (
        <Figure name={capitalised(kind)} value={counts.get(kind) ?? 0} alert={kind in FAULTS && counts.has(kind)}>
          {counts.has(kind) && FAULTS[kind]}
        </Figure>
      ))}
    </>
  );
}

export function Reasons({ review }: { review: readonly Review[] }): VNode {
  return (
    <ul class="reasons">
      {review.map(({ code, message }) => (
        <li>
          <span class="tag error">{REASONS[code]}</span> <bdi dir="ltr">{message}</bdi>
        </li>
      ))}
    </ul>
  );
}

export function Crawls({ data: { crawls } }: { data: DiffData }): VNode {
  const [before, after] = crawls.map(({ files, day }) => filesText(files) + (day === null ? "" : ` (${day})`));
  return (
    <>
      from <bdi>{before}</bdi> to <bdi>{after}</bdi>
    </>
  );
}
