import { listAt, type IdLists } from "../../run/matrix.js";
import { idColumn } from "../columns.js";
import { NONE } from "../crawl.js";
import { forEachId, SharedListsBuilder, type SharedLists } from "../shared-lists.js";
import type { Catalogue } from "./catalogue.js";
import type { Contents } from "./contents.js";
import { positionsById } from "./lists.js";

/** A list for each address, from all its captures: see `Addresses`. */
export type References = Record<"links" | "referenced" | "noted" | "guessed" | "mentions", SharedLists>;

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
    if (lists) forEachId(lists, contents.row(record), isWanted ? (id) => isWanted(id) && add(id) : add);
  };
  /** An id counts once for an address, where it first comes. */
  const gather = (fill: (record: number, add: Add) => void, idCount = addressCount): SharedLists => {
    const builder = new SharedListsBuilder();
    const lastUsers = new Int32Array(idCount).fill(NONE);
    let [address, ids] = [0, [] as number[]];
    const add: Add = (id) => {
      if (lastUsers[id] !== address) ids.push(id);
      lastUsers[id] = address;
    };
    for (; address < addressCount; address++) {
      for (let at = documentsAt.starts[address]; at < documentsAt.starts[address + 1]; at++)
        fill(documentsAt.ids[at], add);
      builder.add(ids);
      if (ids.length > 0) ids = [];
    }
    return builder.finish();
  };
  const addOthers = (record: number, list: List, add: Add, isWanted = (id: number) => id !== NONE): void => {
    const own = describedAddress(catalogue, record);
    each(record, list, add, (address) => address !== own && isWanted(address));
  };

  return {
    // The links between pages are those that we read, whichever crawler was used.
    links: gather((record, add) => each(record, "links", add, isAccount(record) ? isFile : undefined)),
    referenced: gather((record, add) => {
      if (!isAccount(record)) addOthers(record, "assets", add);
    }),
    noted: gather((record, add) => {
      if (isAccount(record)) addOthers(record, "assets", add);
    }),
    guessed: gather((record, add) => addOthers(record, "guesses", add, isFile)),
    mentions: gather((record, add) => each(record, "mentions", add), mentionCount),
  };
}

/** For each address, the records whose documents speak of it, the best first. */
function documentsByAddress(catalogue: Catalogue, contents: Contents): IdLists {
  const described = idColumn(catalogue.count, catalogue.addressCount, (record) =>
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
