import type { Flags } from "./command.js";

export const CRAWL_INPUTS = { name: "crawl", describe: "WARC, ARC or WACZ files, or folders of them" } as const;

/** For a flag that may be repeated, or have commas between its values. */
export const LIST = {
  type: "string",
  array: true,
  coerce: (values: string[]): string[] => values.flatMap((value) => value.split(",")).filter(Boolean),
} as const;

const READING = "Reading:";

export const readFlags = {
  jobs: { type: "number", group: READING, describe: "Threads to use", defaultDescription: "all cores" },
  "max-memory": {
    type: "string",
    group: READING,
    describe: "Refuse a crawl that needs more, such as 8GB",
    defaultDescription: "the machine's",
  },
  strict: { type: "boolean", group: READING, describe: "Fail on any damage, and write nothing" },
} as const satisfies Flags;

export const indexFlags = {
  index: {
    type: "string",
    isPath: true,
    group: READING,
    describe: "A folder of index shards to use and keep up to date",
  },
} as const satisfies Flags;

export const windowFlags = {
  from: { type: "string", group: READING, describe: "Use only captures from this date or time on, in UTC" },
  until: { type: "string", group: READING, describe: "Use only captures up to the end of this date or time" },
} as const satisfies Flags;

export const reviewFlags = {
  "fail-on-review": { type: "boolean", describe: "Exit 3, after writing everything, if any site needs a look" },
} as const satisfies Flags;

export const forceFlags = {
  force: { type: "boolean", describe: "Replace outputs that exist" },
} as const satisfies Flags;

export const OUTPUT = "Output:";

/** For the commands that write archives. */
export const archiveFlags = {
  metadata: {
    type: "string",
    isPath: true,
    group: OUTPUT,
    describe: "A JSON file of title, description, creator, rights, collection and identifier",
  },
  "source-info": {
    type: "boolean",
    default: true,
    group: OUTPUT,
    describe: "The sources' warcinfo is carried over, unless --no-source-info is given",
  },
  credentials: {
    type: "boolean",
    default: true,
    group: OUTPUT,
    describe: "Requests and crawler arguments with cookies or passwords stay, unless --no-credentials is given",
  },
} as const satisfies Flags;

export const reportFlags = {
  report: { type: "string", isPath: true, describe: "An .html file in which to draw the result; it works from disk" },
  ...forceFlags,
} as const satisfies Flags;
