import { createRequire } from "node:module";

/** The list of public suffixes is slow to load, so it waits until it is needed. */
let suffixes: typeof import("tldts") | undefined;

/** The part of a host's name that one owner registers. Each customer of a hosting service counts as an owner. */
export function domainOf(host: string): string {
  suffixes ??= createRequire(import.meta.url)("tldts") as typeof import("tldts");
  return suffixes.getDomain(host, { allowPrivateDomains: true }) ?? host;
}
