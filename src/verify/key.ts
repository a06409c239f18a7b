import { hash } from "node:crypto";

/** Stands for some text in a map. It is short, and keeps no header alive, so millions of records fit in memory. */
export function keyOf(...parts: (string | undefined)[]): string {
  return hash("sha256", parts.join("\n"), "binary");
}
