import { listAt, type IdLists } from "../../cluster/matrix.js";
import { NONE } from "../crawl.js";
import type { Catalogue } from "./catalogue.js";
import type { Contents } from "./contents.js";
import { distinctLists, positionsById } from "./lists.js";

/** For each address, the addresses that any of its captures links to, and those that any of them loads. */
export function findReferences(
  catalogue: Catalogue,
  contents: Contents,
  pageAt: Int32Array,
): { links: IdLists; assets: IdLists } {
  const { addressCount } = catalogue;
  const documentsAt = documentsByAddress(catalogue, contents);
  const isAccount = (record: number): boolean =>
    catalogue.type(record) === "metadata" || catalogue.columns.subject[record] !== NONE;
  const size = (list: "links" | "assets"): number =>
    contents.batches.reduce((sum, batch) => sum + batch[list].ids.length, 0);
  const each = (record: number, list: "links" | "assets", use: (address: number) => void): void => {
    const lists = contents.batch(record)?.[list];
    const row = contents.row(record);
    if (lists) for (let at = lists.starts[row]; at < lists.starts[row + 1]; at++) use(lists.ids[at]);
  };
  const gather = (capacity: number, fill: (record: number, add: (id: number) => void) => void): IdLists =>
    distinctLists({ count: addressCount, idCount: addressCount, capacity }, (address, add) => {
      for (let at = documentsAt.starts[address]; at < documentsAt.starts[address + 1]; at++)
        fill(documentsAt.ids[at], add);
    });

  return {
    links: gather(size("links"), (record, add) => {
      if (!isAccount(record)) each(record, "links", add);
    }),
    assets: gather(size("assets") + size("links"), (record, add) => {
      const own = describedAddress(catalogue, record);
      each(record, "assets", (asset) => add(asset === own ? NONE : asset));
      if (isAccount(record)) each(record, "links", (asset) => add(pageAt[asset] === NONE ? asset : NONE));
    }),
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
