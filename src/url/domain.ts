import { createRequire } from "node:module";

/** The list of public suffixes is slow to load, so it waits until it is needed. */
let suffixes: typeof import("tldts") | undefined;

/**
 * The part of a host's name that one owner registers: `www.chem.ox.ac.uk` gives `ox.ac.uk`. Each customer of a hosting
 * service counts as an owner, so `ann.github.io` is a domain.
 */
export function domainOf(host: string): string {
  suffixes ??= createRequire(import.meta.url)("tldts") as typeof import("tldts");
  return suffixes.getDomain(host, { allowPrivateDomains: true }) ?? host;
}
