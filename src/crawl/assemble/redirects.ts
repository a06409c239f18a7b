import { listAt, type IdLists } from "../../cluster/matrix.js";
import type { Warn } from "../../run/run.js";
import { NONE } from "../crawl.js";
import { LONGEST_REDIRECT_CHAIN } from "../limits.js";
import type { Catalogue } from "./catalogue.js";
import { distinctLists } from "./lists.js";

/** For each address, the other addresses that its captures redirect to, the latest capture's first. */
export function findRedirects({ columns, addressCount, count }: Catalogue, recordsAt: IdLists): IdLists {
  const { location, date } = columns;
  return distinctLists({ count: addressCount, idCount: addressCount, capacity: count }, (address, add) => {
    if (recordsAt.starts[address] === recordsAt.starts[address + 1]) return;
    // A redirect from http to https stays at its address.
    const moves = listAt(recordsAt, address).filter((record) => ![NONE, address].includes(location[record]));
    for (const record of moves.sort((a, b) => date[b] - date[a] || location[a] - location[b])) add(location[record]);
  });
}

/** For each address, where its redirects end. One whose redirects never end lands on itself, with a warning. */
export function findLandings(
  catalogue: Catalogue,
  { recordsAt, redirects, pageAt }: { recordsAt: IdLists; redirects: IdLists; pageAt: Int32Array },
  warn: Warn,
): Uint32Array {
  const movesOn = (address: number): boolean =>
    pageAt[address] === NONE && redirects.starts[address] < redirects.starts[address + 1];
  const report = (address: number, code: string, fault: string): void => {
    const record = listAt(recordsAt, address).find((record) => catalogue.columns.location[record] !== NONE) ?? NONE;
    warn(catalogue.warning(record, code, `The redirects from ${catalogue.url(record)} ${fault}, and lead to no page.`));
  };

  return new Uint32Array(catalogue.addressCount).map((_, start) => {
    if (!movesOn(start)) return start;
    // Captures of one address can disagree, as when a first visit goes by a page that sets a cookie. So search them all.
    const reached = [start];
    for (const address of reached) {
      if (pageAt[address] !== NONE) return address;
      for (const target of listAt(redirects, address)) {
        if (reached.length > LONGEST_REDIRECT_CHAIN) break;
        if (!reached.includes(target)) reached.push(target);
      }
    }
    const end = reached.find((address) => !movesOn(address));
    if (end !== undefined) return end;
    if (reached.length > LONGEST_REDIRECT_CHAIN) {
      report(start, "long-redirect-chain", `go on for more than ${LONGEST_REDIRECT_CHAIN} steps`);
    } else if (
      reached.every((address) => address >= start) &&
      reached.some((address) => listAt(redirects, address).includes(start))
    ) {
      // Each loop is reported once, at its first address.
      report(start, "redirect-loop", "form a loop");
    }
    return start;
  });
}
