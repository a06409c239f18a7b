import type { Overrides } from "../labels/overrides.js";
import type { Boundary } from "./boundary.js";

/** A seed, found in the crawl. */
export interface Seed {
  /** As the user or the crawl gave it. */
  readonly url: string;
  readonly address: number;
  /** The page that it lands on, after redirects. */
  readonly page: number;
}

/** The final word on one seed: what the writers and reports work from. */
export interface Site {
  readonly seed: Seed;
  readonly method: string;
  /** With the user's overrides applied. */
  readonly boundary: Boundary;
  /** As the method found it, before any alternative or override. */
  readonly detected: Boundary;
  /** They govern documents and assets too, which a boundary does not list. */
  readonly overrides: Overrides;
  /** The pages that the method kept, and that an override took out. */
  readonly withdrawn: Uint32Array;
}
