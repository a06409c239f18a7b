import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { MAX_URL_LENGTH } from "../url/address.js";
import { rootOf } from "../url/folders.js";
import { ByteCache } from "./byte-cache.js";
import { detach } from "./detach.js";
import type { Span } from "./markup/source.js";
import { plainFolderOf, resolvePlain } from "./plain-url.js";

/** References that name nothing a crawler could have captured. */
const NO_DOCUMENT = /^\s*(?:data|javascript|mailto|tel|about|blob):/i;
/** A reference with a scheme and host, which means the same on every page. */
const ABSOLUTE = /^https?:\/\//;
const NOT_ASCII = /[\u0080-\uffff]/;
/** A page in one of these has its queries in UTF-8. */
const UNICODE = /^(?:utf-|replacement)/i;
/** Printable ASCII, which no encoding or trimming changes. A final `&` may be all that is left of an entity. */
const PRINTABLE = /^[!-~]+(?<!&)$/;
const SPACE = 0x20;
const NUMBER_SIGN = 0x23;
const CACHE_CHARACTERS = 4_000_000;
/** About what V8 takes for an empty scope. */
const SCOPE_BYTES = 300;

/** A part of a base that references depend on, such as its host, with those that have been resolved under it. */
class Scope {
  static #count = 0;
  readonly id = Scope.#count++;
  readonly urls = new Map<string, string | null>();
}

/**
 * Scopes by name. Pages repeat each other's links, and a hit saves more than the parsing: the same string comes back,
 * with its hash known to every map that it then meets.
 */
const cache = new Map<string, Scope>();
/** The same for references that are still bytes in a page. */
const spanCache = new ByteCache<string>(2 ** 23);
/** Absolute references keep their place there when the scopes are cleared. */
const ANYWHERE = new Scope().id;
let cachedCharacters = 0;

/** Makes the references in one page or stylesheet absolute. */
export class Resolver {
  /** Whether a reference has been refused for its length. */
  metLongUrl = false;
  private base = "";
  private hasOwnBase = false;
  /** The base's folder, if it is spelled plainly. */
  private plainFolder: string | undefined;
  private onPage = new Scope();
  private anywhere = this.onPage;
  private onHost = this.onPage;
  private inFolder = this.onPage;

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
    this.moveTo(this.lookUp(reference) ?? this.base);
  }

  /** The absolute URL without its fragment, or null where the reference names no document. */
  resolve(reference: Span | string): string | null {
    if (typeof reference === "string") return this.lookUp(reference);
    return this.resolveShared(reference) ?? this.lookUp(reference.text());
  }

  /**
   * The URL of a reference that other pages can share: it names a document, in printable ASCII, whatever the base's file
   * name. It has no `crawlerSpellings`. Any other gives undefined.
   */
  resolveShared(span: Span): string | undefined {
    const { source, start } = span;
    const end = source.find(NUMBER_SIGN, start, span.end);
    if (end - start > MAX_URL_LENGTH) return undefined;
    // A guess from the first bytes, which `scopeOf` confirms before anything is remembered.
    const isAbsolute = span.startsWith("http");
    const scope = isAbsolute ? this.anywhere : span.startsWith("/") ? this.onHost : this.inFolder;
    const id = isAbsolute ? ANYWHERE : scope.id;
    const known = spanCache.get(source, start, end, id);
    if (known !== undefined) return known;

    const written = source.text(start, end);
    if (!PRINTABLE.test(written)) return undefined;
    const reference = written.includes("&") ? withoutFragment(span.text()) : written;
    if ((reference !== written && !PRINTABLE.test(reference)) || this.scopeOf(reference) !== scope) return undefined;
    const url = this.parse(reference);
    if (url === null || url.length > MAX_URL_LENGTH) return undefined;
    spanCache.set(source, start, end, id, url, url.length);
    return url;
  }

  /**
   * Browsers escape a path as UTF-8, and a query in the page's own encoding. Crawlers escape both in one or the other.
   * These are the URLs that a crawler may have requested for a reference, where they are not the browser's.
   */
  crawlerSpellings(reference: string): string[] {
    if (!this.isLegacy(reference)) return [];
    const [written] = reference.split("#", 1);
    const spellings = [written, percentEncodeAfterEncoding(this.encoding, written, "")];
    return spellings.flatMap((spelling) => this.parse(spelling) ?? []);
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
    const reference = this.withEncodedQuery(withoutFragment(written));
    if (reference.length > MAX_URL_LENGTH) return NO_DOCUMENT.test(reference) ? null : this.refuse();

    const known = this.scopeOf(reference).urls;
    let url = known.get(reference);
    if (url === undefined) {
      url = this.parse(reference);
      if (url !== null && url.length > MAX_URL_LENGTH) return this.refuse();
      if (cachedCharacters <= CACHE_CHARACTERS) {
        known.set(detach(reference), url);
        cachedCharacters += reference.length + (url?.length ?? 0);
      }
    }
    return url;
  }

  private parse(reference: string): string | null {
    const plain = resolvePlain(reference, this.plainFolder);
    if (plain !== undefined) return plain;
    if (NO_DOCUMENT.test(reference)) return null;
    const url = URL.parse(reference, ABSOLUTE.test(reference) ? undefined : this.base);
    return url?.href.startsWith("//", url.protocol.length) ? url.href : null;
  }

  private refuse(): null {
    this.metLongUrl = true;
    return null;
  }

  private scopeOf(reference: string): Scope {
    if (reference.startsWith("/")) return this.onHost;
    if (reference.includes(":")) return ABSOLUTE.test(reference) ? this.anywhere : this.onPage;
    // An empty reference and `?page=2` keep the base's file name, even behind spaces.
    return reference.charCodeAt(0) > SPACE && !reference.startsWith("?") ? this.inFolder : this.onPage;
  }

  private moveTo(base: string): void {
    this.base = base.length > MAX_URL_LENGTH ? (URL.parse("/", base)?.href ?? "") : base;
    this.onPage = new Scope();
    this.anywhere = scopeNamed("");
    this.plainFolder = plainFolderOf(this.base);
    const folder = this.plainFolder ?? URL.parse(".", this.base)?.href;
    const host = this.plainFolder ? rootOf(this.plainFolder) : URL.parse("/", this.base)?.href;
    this.onHost = host === undefined ? this.onPage : scopeNamed(host);
    this.inFolder = folder === undefined ? this.onPage : scopeNamed(folder);
  }
}

function scopeNamed(name: string): Scope {
  let scope = cache.get(name);
  if (scope === undefined) {
    cache.set(detach(name), (scope = new Scope()));
    cachedCharacters += SCOPE_BYTES + name.length;
  }
  return scope;
}

export function withoutFragment(reference: string): string {
  const hash = reference.indexOf("#");
  return hash < 0 ? reference : reference.slice(0, hash);
}
