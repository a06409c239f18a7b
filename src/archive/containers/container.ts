import type { Source } from "../record.js";
import { gzipContainer } from "./gzip.js";
import type { Container } from "./piece.js";
import type { Stored } from "./stored.js";
import { zstdContainer } from "./zstd.js";

/** Undefined for a source that is not compressed. */
export async function containerOf(stored: Stored, compression: Source["compression"]): Promise<Container | undefined> {
  if (compression === "zstd") return zstdContainer(stored);
  return compression === "gzip" ? gzipContainer(stored) : undefined;
}
