import { crc32 } from "node:zlib";
import { entryOf, firstWhere } from "../run/collections.js";
import { pathOf } from "./address.js";
import { canonicalKey } from "./canonical-key.js";

/** The captures that a viewer may answer a URL with. */
export interface ViewerMatch {
  readonly captures: readonly number[];
  /** They share only their path with the URL, and may hold something else: `/photo?id=7` for `/photo?id=5`. */
  readonly isLoose: boolean;
}

/** A URL's canonical key, in parts. */
interface KeyParts {
  /** With the method before it: `get org,example)/photo`. */
  path: string;
  query: string;
  /** The query without the parameters that change from one request to the next. */
  stableQuery: string;
}

interface KeyedCapture extends KeyParts {
  capture: number;
}

/** Cache busters, tracking, and the names that jQuery makes up for JSONP callbacks. */
const VOLATILE_PARAMETER = /^(?:_(?!_wb_)\w*|cb|\w*cache\w*|utm_\w+)(?:=|$)|=(?:jquery|jsonp)[\d_]/;

/** The query of such a file names its version or its size, and seldom another file. */
const STATIC_FILE = /\.(?:css|m?js|json|png|jpe?g|gif|svg|webp|avif|ico|woff2?|[ot]tf|eot|mp[34]|webm|m3u8|pdf)$/;

/** Viewers differ in which of several likely captures they take, so this many are all given. */
const MAX_CAPTURES = 3;

/** A query is compared with this many on either side of it in order, so that a busy path costs no more than others. */
const NEIGHBOURS = 32;

/**
 * Finds a URL's captures as a viewer does: by the canonical key, and failing that among the captures with the same
 * path, whose queries are most alike. pywb and ReplayWeb.page also have rules for a few video and social hosts. Those
 * serve requests that scripts make, which no reference names, and are left out.
 */
export class CaptureMatcher {
  /**
   * Sorted. Each number has the checksum of a capture's path in its high half, and the capture's position in `captures`
   * in its low half. So no URL is held until it is needed.
   */
  readonly #index: BigUint64Array;
  readonly #byPath = new Map<string, KeyedCapture[]>();

  constructor(
    private readonly captures: ArrayLike<number>,
    private readonly urlOf: (capture: number) => string,
  ) {
    this.#index = new BigUint64Array(captures.length)
      .map((_, at) => (BigInt(crc32(keyPartsOf(urlOf(captures[at])).path)) << 32n) | BigInt(at))
      .sort();
  }

  match(url: string): ViewerMatch {
    const wanted = keyPartsOf(url);
    const candidates = this.#candidatesAt(wanted.path);
    const position = firstWhere(0, candidates.length, (at) => compareQueries(candidates[at], wanted) >= 0);
    const near = candidates.slice(Math.max(0, position - NEIGHBOURS), position + NEIGHBOURS);

    const exact = near.filter(({ query }) => query === wanted.query);
    if (exact.length > 0) return { captures: exact.map(({ capture }) => capture), isLoose: false };
    const stable = near.filter(({ stableQuery }) => stableQuery === wanted.stableQuery);
    const best = stable.length > 0 ? stable : mostAlike(near, wanted.query);
    return {
      captures: best.slice(0, MAX_CAPTURES).map(({ capture }) => capture),
      isLoose: stable.length === 0 && !STATIC_FILE.test(wanted.path),
    };
  }

  #candidatesAt(path: string): KeyedCapture[] {
    const [index, checksum] = [this.#index, crc32(path)];
    const firstFrom = (least: number): number => firstWhere(0, index.length, (at) => Number(index[at] >> 32n) >= least);
    const entries = index.subarray(firstFrom(checksum), firstFrom(checksum + 1));
    if (entries.length === 0) return [];
    return entryOf(this.#byPath, path, () =>
      Array.from(entries, (entry) => this.captures[Number(entry & 0xffffffffn)])
        .map((capture) => ({ capture, ...keyPartsOf(this.urlOf(capture)) }))
        .filter((candidate) => candidate.path === path)
        .sort(compareQueries),
    );
  }
}

function keyPartsOf(url: string): KeyParts {
  const key = canonicalKey(url);
  const path = pathOf(key);
  const query = key.slice(path.length + 1).replaceAll("+", "%20");
  const stable = query.split("&").filter((parameter) => !VOLATILE_PARAMETER.test(parameter));
  // The answer to a POST is no answer to a GET.
  const method = /(?:^|&)__wb_method=(\w+)/.exec(query)?.[1] ?? "get";
  return { path: `${method} ${path}`, query, stableQuery: stable.join("&") };
}

function compareQueries(a: KeyParts, b: KeyParts): number {
  const [first, second] = a.stableQuery === b.stableQuery ? [a.query, b.query] : [a.stableQuery, b.stableQuery];
  return first < second ? -1 : Number(first > second);
}

/** Those that share the most with the query. A parameter counts once for its name, and once more with its value. */
function mostAlike(candidates: KeyedCapture[], query: string): KeyedCapture[] {
  const termsOf = (text: string): string[] => text.split("&").flatMap((pair) => [pair, `${pair.split("=", 1)[0]}&`]);
  const wanted = new Set(termsOf(query));
  const scores = candidates.map((candidate) => termsOf(candidate.query).filter((term) => wanted.has(term)).length);
  const best = Math.max(...scores);
  return candidates.filter((_, at) => scores[at] === best);
}
