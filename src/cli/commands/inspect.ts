import type { InspectResult } from "../../jobs/inspect.js";
import { counted } from "../../run/wording.js";
import { defineCommand } from "../command.js";
import { CRAWL_INPUTS, indexFlags, readFlags } from "../flags.js";
import type { Block } from "../print/layouts.js";
import type { Table } from "../print/table.js";

const HOSTS_SHOWN = 15;

export default defineCommand({
  name: "inspect",
  group: "site",
  summary: "Show what is in a crawl: records, pages, hosts, seeds and damage",
  inputs: CRAWL_INPUTS,
  flags: { pages: { type: "boolean", describe: "List every page with its title" }, ...indexFlags, ...readFlags },
  examples: [
    ["$0 inspect crawl.warc.gz", "Count its records, and see its seeds"],
    ["$0 inspect crawl/ --pages --format csv", "List the pages; without --pages, the CSV lists the hosts"],
  ],
  async run(inputs, options) {
    const { inspect } = await import("../../jobs/inspect.js");
    const result = await inspect(inputs, options);
    return {
      result,
      blocks: () => summary(result),
      csv: () => (result.pages ? pageTable(result.pages) : hostTable(result.hosts)),
    };
  },
});

function summary({ records, byType, pageCount, pages, hosts, seeds, damage }: InspectResult): Block[] {
  const state = damage.length > 0 ? "It is damaged: see the warnings." : "No damage was found in reading it.";
  const tables: Table[] = [
    {
      columns: [
        { name: "type", heading: "Record type" },
        { name: "records", heading: "Records", kind: "count" },
      ],
      rows: Object.entries(byType).map(([type, count]) => ({ type, records: count })),
    },
    {
      ...hostTable(hosts.slice(0, HOSTS_SHOWN)),
      ...(hosts.length > HOSTS_SHOWN && { title: `The ${HOSTS_SHOWN} largest hosts; --format csv lists them all` }),
    },
    {
      columns: [
        { name: "url", heading: "Seed" },
        { name: "evidence", heading: "Evidence" },
      ],
      rows: seeds,
    },
    pageTable(pages ?? []),
  ];
  return [
    `The crawl has ${counted(records, "record")}, ${counted(pageCount, "page")} and ${counted(hosts.length, "host")}. ${state}`,
    ...tables.filter(({ rows }) => [...rows].length > 0),
  ];
}

function hostTable(rows: InspectResult["hosts"]): Table {
  return {
    columns: [
      { name: "host", heading: "Host" },
      { name: "pageCount", heading: "Pages", kind: "count" },
      { name: "records", heading: "Records", kind: "count" },
    ],
    rows,
  };
}

function pageTable(rows: NonNullable<InspectResult["pages"]>): Table {
  return {
    columns: [
      { name: "url", heading: "Page" },
      { name: "title", heading: "Title" },
    ],
    rows,
  };
}
