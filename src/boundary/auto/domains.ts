import { getDomain } from "tldts";

/** The part of a host's name that one owner registers. Each customer of a shared hosting service counts as an owner. */
export function domainOf(host: string): string {
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}
