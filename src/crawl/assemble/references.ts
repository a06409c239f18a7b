import { listAt, type IdLists } from "../../cluster/matrix.js";
import { NONE } from "../crawl.js";
import type { Catalogue } from "./catalogue.js";
import type { Contents } from "./contents.js";
import { distinctLists, positionsById } from "./lists.js";

/** A list for each address, from all its captures: see `Addresses`. */
export type References = Record<"links" | "referenced" | "noted" | "guessed" | "mentions", IdLists>;

type List = "links" | "assets" | "guesses" | "mentions";
type Add = (id: number) => void;

interface Known {
  /** Whether an address was captured, and is no page. */
  isFile: (address: number) => boolean;
  mentionCount: number;
}

export function findReferences(catalogue: Catalogue, contents: Contents, { isFile, mentionCount }: Known): References {
  const { addressCount } = catalogue;
  const documentsAt = documentsByAddress(catalogue, contents);
  const isAccount = (record: number): boolean =>
    catalogue.type(record) === "metadata" || catalogue.columns.subject[record] !== NONE;
  const each = (record: number, list: List, add: Add, isWanted?: (id: number) => boolean): void => {
    const lists = contents.batch(record)?.[list];
    const row = contents.row(record);
    if (!lists) return;
    for (let at = lists.starts[row]; at < lists.starts[row + 1]; at++) {
      if (!isWanted || isWanted(lists.ids[at])) add(lists.ids[at]);
    }
  };
  const gather = (list: List, fill: (record: number, add: Add) => void, idCount = addressCount): IdLists => {
    let capacity = 0;
    // Revisits at many addresses can share one document, so the batches' own sizes would be too few.
    for (const record of documentsAt.ids) {
      const [batch, row] = [contents.batch(record), contents.row(record)];
      capacity += batch ? batch[list].starts[row + 1] - batch[list].starts[row] : 0;
    }
    return distinctLists({ count: addressCount, idCount, capacity }, (address, add) => {
      for (let at = documentsAt.starts[address]; at < documentsAt.starts[address + 1]; at++)
        fill(documentsAt.ids[at], add);
    });
  };
  const addOthers = (record: number, list: List, add: Add, isWanted = (id: number) => id !== NONE): void => {
    const own = describedAddress(catalogue, record);
    each(record, list, add, (address) => address !== own && isWanted(address));
  };

  return {
    // The links between pages are those that we read, whichever crawler was used.
    links: gather("links", (record, add) => each(record, "links", add, isAccount(record) ? isFile : undefined)),
    referenced: gather("assets", (record, add) => {
      if (!isAccount(record)) addOthers(record, "assets", add);
    }),
    noted: gather("assets", (record, add) => {
      if (isAccount(record)) addOthers(record, "assets", add);
    }),
    guessed: gather("guesses", (record, add) => addOthers(record, "guesses", add, isFile)),
    mentions: gather("mentions", (record, add) => each(record, "mentions", add), mentionCount),
  };
}

/** For each address, the records whose documents speak of it, the best first. */
function documentsByAddress(catalogue: Catalogue, contents: Contents): IdLists {
  const described = catalogue.columns.address.map((_, record) =>
    contents.batch(record) ? describedAddress(catalogue, record) : NONE,
  );
  const lists = positionsById(described, catalogue.addressCount);
  for (let address = 0; address < catalogue.addressCount; address++) {
    if (lists.starts[address + 1] - lists.starts[address] > 1) listAt(lists, address).sort(contents.preference);
  }
  return lists;
}

function describedAddress({ columns }: Catalogue, record: number): number {
  return columns.subject[record] === NONE ? columns.address[record] : columns.subject[record];
}
