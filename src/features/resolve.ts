import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { MAX_URL_LENGTH } from "../url/address.js";
import { detach } from "./detach.js";

/** References that name nothing a crawler could have captured. */
const NO_DOCUMENT = /^\s*(?:data|javascript|mailto|tel|about|blob):/i;
/** A reference with a scheme and host, which means the same on every page. */
const ABSOLUTE = /^https?:\/\//;
const NOT_ASCII = /[\u0080-\uffff]/;
/** A page in one of these has its queries in UTF-8. */
const UNICODE = /^(?:utf-|replacement)/i;
const SPACE = 0x20;
const CACHE_CHARACTERS = 4_000_000;

/**
 * Resolved references, under the part of the base that they depend on. Pages repeat each other's links, and a hit
 * saves more than the parsing: the same string comes back, with its hash known to every map that it then meets.
 */
const cache = new Map<string, Map<string, string | null>>();
let cachedCharacters = 0;

/** Makes the references in one page or stylesheet absolute. */
export class Resolver {
  /** Whether a reference has been refused for its length. */
  metLongUrl = false;
  private base = "";
  private hasOwnBase = false;
  private lastReference: string | undefined;
  private lastUrl: string | null = null;
  private anywhere = new Map<string, string | null>();
  private onHost = this.anywhere;
  private inFolder = this.anywhere;
  private onPage = this.anywhere;

  /** `encoding` is that of the page. */
  constructor(
    url: string,
    private readonly encoding = "UTF-8",
  ) {
    if (cachedCharacters > CACHE_CHARACTERS) {
      cache.clear();
      cachedCharacters = 0;
    }
    this.moveTo(url);
  }

  /** Obeys a `<base href>`. Only a page's first counts. */
  setBase(reference: string): void {
    if (this.hasOwnBase) return;
    this.hasOwnBase = true;
    this.moveTo(this.resolve(reference) ?? this.base);
  }

  /** The absolute URL without its fragment, or null where the reference names no document. */
  resolve(reference: string): string | null {
    // Each listener asks in turn about the same tag.
    if (reference !== this.lastReference) {
      this.lastReference = reference;
      this.lastUrl = this.lookUp(reference);
    }
    return this.lastUrl;
  }

  /**
   * Browsers escape a path as UTF-8, and a query in the page's own encoding. Crawlers escape both in one or the other.
   * These are the URLs that a crawler may have requested for a reference, where they are not the browser's.
   */
  crawlerSpellings(reference: string): string[] {
    if (!this.isLegacy(reference)) return [];
    const [written] = reference.split("#", 1);
    const spellings = [written, percentEncodeAfterEncoding(this.encoding, written, "")];
    return spellings.flatMap((spelling) => parse(spelling, this.base) ?? []);
  }

  private isLegacy(reference: string): boolean {
    return this.encoding !== "UTF-8" && !UNICODE.test(this.encoding) && NOT_ASCII.test(reference);
  }

  private withEncodedQuery(reference: string): string {
    const query = this.isLegacy(reference) ? reference.indexOf("?") : -1;
    if (query < 0) return reference;
    return reference.slice(0, query) + percentEncodeAfterEncoding(this.encoding, reference.slice(query), "");
  }

  private lookUp(written: string): string | null {
    const hash = written.indexOf("#");
    const reference = this.withEncodedQuery(hash < 0 ? written : written.slice(0, hash));
    if (reference.length > MAX_URL_LENGTH) return NO_DOCUMENT.test(reference) ? null : this.refuse();

    const known = this.scopeOf(reference);
    let url = known.get(reference);
    if (url === undefined) {
      url = parse(reference, this.base);
      if (url !== null && url.length > MAX_URL_LENGTH) return this.refuse();
      if (cachedCharacters <= CACHE_CHARACTERS) {
        known.set(detach(reference), url);
        cachedCharacters += reference.length + (url?.length ?? 0);
      }
    }
    return url;
  }

  private refuse(): null {
    this.metLongUrl = true;
    return null;
  }

  private scopeOf(reference: string): Map<string, string | null> {
    if (reference.startsWith("/")) return this.onHost;
    if (reference.includes(":")) return ABSOLUTE.test(reference) ? this.anywhere : this.onPage;
    // An empty reference and `?page=2` keep the base's file name, even behind spaces.
    return reference.charCodeAt(0) > SPACE && !reference.startsWith("?") ? this.inFolder : this.onPage;
  }

  private moveTo(base: string): void {
    this.base = base.length > MAX_URL_LENGTH ? (URL.parse("/", base)?.href ?? "") : base;
    this.lastReference = undefined;
    this.onPage = new Map();
    this.anywhere = scopeNamed("");
    const [host, folder] = ["/", "."].map((part) => URL.parse(part, this.base)?.href);
    this.onHost = host === undefined ? this.onPage : scopeNamed(host);
    this.inFolder = folder === undefined ? this.onPage : scopeNamed(folder);
  }
}

function scopeNamed(name: string): Map<string, string | null> {
  let scope = cache.get(name);
  if (scope === undefined) {
    cache.set(name, (scope = new Map<string, string | null>()));
    cachedCharacters += name.length;
  }
  return scope;
}

function parse(reference: string, base: string): string | null {
  if (NO_DOCUMENT.test(reference)) return null;
  const url = URL.parse(reference, ABSOLUTE.test(reference) ? undefined : base);
  return url?.href.startsWith("//", url.protocol.length) ? url.href : null;
}
