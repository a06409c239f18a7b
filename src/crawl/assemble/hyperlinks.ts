import { addressOf } from "../../url/address.js";
import type { Addresses } from "../crawl.js";
import type { TokenRows } from "../part.js";
import { sortRows } from "../scan/token-rows.js";
import { Interner } from "../strings/interner.js";
import { stringAt, type StringTable } from "../strings/table.js";

interface Group {
  rows: TokenRows;
  tokens: StringTable;
}

/** Counts each link to a captured address as a link to where that lands. The tokens are URLs in lower case. */
export function followRedirects({ rows, tokens }: Group, addresses: Addresses): Group {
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
