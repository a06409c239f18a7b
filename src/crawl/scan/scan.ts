import type { Source } from "../../archive/record.js";
import type { Packaging, RecordedSeed } from "../crawl.js";
import type { Part } from "../part.js";
import type { WarningLog } from "../warnings.js";

/** What reading gave. A shard holds one. */
export interface Scan {
  /** The sources whose records the part holds, in order. */
  sources: { source: Source; records: number }[];
  part: Part;
  seeds: RecordedSeed[];
  /** For a WACZ. */
  packaging?: Packaging | undefined;
  log: WarningLog;
}
