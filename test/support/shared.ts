import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe } from "@jest/globals";

/** Real crawls and archives that belong to their publishers. They lie beside a checkout, where present. */
export const SHARED = fileURLToPath(new URL("../../../shared/", import.meta.url));

export const describeShared = existsSync(SHARED) ? describe : describe.skip;
