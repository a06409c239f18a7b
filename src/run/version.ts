import { createRequire } from "node:module";

export const VERSION: string = (createRequire(import.meta.url)("../../package.json") as { version: string }).version;

/** As the files that we write name their maker. */
export const SOFTWARE = `sitecarve ${VERSION}`;
