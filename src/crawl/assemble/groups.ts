// Makes each feature group's matrix, with a row for each page and a column for each token.
import type { IdLists } from "../../run/matrix.js";
import { addressOf } from "../../url/address.js";
import type { Addresses, TokenCounts } from "../crawl.js";
import { Interner, stringAt, type StringTable } from "../part/string-table.js";
import { sortRows, type TokenRows } from "../part/token-rows.js";
import type { Payloads } from "./payloads.js";

interface GroupTokens {
  rows: TokenRows;
  tokens: StringTable;
}

/** Copies one group's row for each page, from the page's best capture. */
export function rowsOfPages(group: string, payloads: Payloads, captures: IdLists): TokenRows {
  const count = captures.starts.length - 1;
  const capacity = payloads.batches.reduce((sum, batch) => sum + (batch.groups.get(group)?.ids.length ?? 0), 0);
  const starts = new Uint32Array(count + 1);
  const ids = new Uint32Array(capacity);
  const values = new Float32Array(capacity);
  let length = 0;
  for (let page = 0; page < count; page++) {
    const record = captures.ids[captures.starts[page]];
    const rows = payloads.batch(record)?.groups.get(group);
    const row = payloads.row(record);
    for (let at = rows?.starts[row] ?? 0; rows && at < rows.starts[row + 1]; at++) {
      ids[length] = rows.ids[at];
      values[length++] = rows.values[at];
    }
    starts[page + 1] = length;
  }
  return { starts, ids: ids.subarray(0, length), values: values.subarray(0, length) };
}

/**
 * For `hyperlinks`, whose tokens are URLs in lower case: if `/old` redirects to `/new`, a link to it counts for `/new`.
 */
export function followRedirects({ rows, tokens }: GroupTokens, addresses: Addresses): GroupTokens {
  const landings = new Map<string, string>();
  for (let address = 0; address < addresses.count; address++) {
    if (addresses.records(address).length === 0) continue;
    const landing = addresses.url(addresses.landing(address));
    landings.set(addressOf(addresses.url(address).toLowerCase()), landing.toLowerCase());
  }
  const targets = new Interner();
  const targetIds = new Uint32Array(tokens.count).map((_, id) => {
    const token = stringAt(tokens, id);
    return targets.idOf(landings.get(addressOf(token)) ?? token);
  });
  const { table, newIds } = targets.finish();
  const { ids } = rows;
  for (let at = 0; at < ids.length; at++) ids[at] = newIds[targetIds[ids[at]]];
  return { rows: sortRows(rows), tokens: table };
}

/** The finished group. Tokens that only other captures had get no column. */
export function tokenCounts({ rows, tokens }: GroupTokens): TokenCounts {
  const tokenIds = dropUnusedColumns(rows.ids, tokens.count);
  return { ...rows, columns: tokenIds.length, token: (column) => stringAt(tokens, tokenIds[column]) };
}

/** Renumbers the ids that occur from 0, in place and keeping their order. Returns the old id of each. */
function dropUnusedColumns(ids: Uint32Array, idCount: number): Uint32Array {
  const columns = new Uint32Array(idCount);
  for (let at = 0; at < ids.length; at++) columns[ids[at]] = 1;
  const oldIds = new Uint32Array(idCount);
  let count = 0;
  for (let id = 0; id < idCount; id++) {
    if (columns[id] === 0) continue;
    oldIds[count] = id;
    columns[id] = count++;
  }
  if (count < idCount) for (let at = 0; at < ids.length; at++) ids[at] = columns[ids[at]];
  return oldIds.subarray(0, count);
}
