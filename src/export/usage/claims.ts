import { NONE } from "../../crawl/crawl.js";
import type { Codec } from "../../run/packed.js";

/** How it is known that a file is used, the strongest first: the ledger's word, and what it means. */
export const EVIDENCE = {
  notes: "The crawler's notes on a page",
  reference: "A reference in markup, CSS or a header",
  link: "A link",
  mention: "A mention in a script or other text",
  request: "The Referer of its request",
  time: "The pages captured around it",
  place: "The pages and files beside it",
} as const;

export type Evidence = keyof typeof EVIDENCE;

/** That an address, the user, needs a file. */
export interface Claim {
  evidence: Evidence;
  /** NONE where the evidence is a place, and points to no one address. */
  user: number;
}

export const BY_PLACE: Claim = { evidence: "place", user: NONE };

export const STRONGEST_FIRST = Object.keys(EVIDENCE) as Evidence[];

/** For a crawl of up to 268 million addresses. */
export const CLAIM_CODEC: Codec<Claim> = {
  pack: ({ evidence, user }) => (user << 3) | STRONGEST_FIRST.indexOf(evidence),
  unpack: (packed) => ({ evidence: STRONGEST_FIRST[packed & 7], user: packed >> 3 }),
};

/** Time and place only suggest a user. */
export function isCircumstantial(evidence: Evidence): boolean {
  return evidence === "time" || evidence === "place";
}

export function isStronger(claim: Claim, than: Claim | undefined): boolean {
  return !than || STRONGEST_FIRST.indexOf(claim.evidence) < STRONGEST_FIRST.indexOf(than.evidence);
}

/** The strongest claim on each address of a crawl, in five bytes for each. */
export class StrongestClaims {
  /** A position in `STRONGEST_FIRST` counted from 1, or 0. */
  readonly #evidence: Uint8Array;
  readonly #users: Int32Array;

  constructor(addressCount: number) {
    this.#evidence = new Uint8Array(addressCount);
    this.#users = new Int32Array(addressCount);
  }

  has(file: number): boolean {
    return this.#evidence[file] > 0;
  }

  on(file: number): Claim | undefined {
    return this.has(file)
      ? { evidence: STRONGEST_FIRST[this.#evidence[file] - 1], user: this.#users[file] }
      : undefined;
  }

  add(file: number, claim: Claim): void {
    if (!isStronger(claim, this.on(file))) return;
    this.#evidence[file] = STRONGEST_FIRST.indexOf(claim.evidence) + 1;
    this.#users[file] = claim.user;
  }
}
