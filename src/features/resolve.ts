import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { detach } from "../run/detach.js";
import { hostRootOf, MAX_URL_LENGTH } from "../url/address.js";
import { ByteCache } from "./markup/byte-cache.js";
import type { Span } from "./markup/page-bytes.js";
import { plainFolderOf, resolvePlain } from "./plain-url.js";

/** References that name nothing a crawler could have captured. */
const NO_DOCUMENT = /^\s*(?:data|javascript|mailto|tel|about|blob):/i;
/** A reference with a scheme and host, which means the same on every page. */
const ABSOLUTE = /^https?:\/\//;
const NOT_ASCII = /[\u0080-\uffff]/;
/** A page in one of these has its queries in UTF-8. */
const UNICODE_ENCODING = /^(?:utf-|replacement)/i;
/** Printable ASCII, which no encoding or trimming changes. A final `&` may be all that is left of an entity. */
const PRINTABLE = /^[!-~]+(?<!&)$/;
const SPACE = 0x20;
const NUMBER_SIGN = 0x23;
const MAX_CACHED_CHARACTERS = 4_000_000;
/** About what V8 takes for an empty `BasePart`. */
const BASE_PART_BYTES = 300;

/**
 * The part of a base URL that some references depend on, with those that have been resolved against it. `/a.css`
 * depends only on the host, `a.css` on the folder, `?page=2` on the whole URL, and an absolute URL on nothing.
 */
class BasePart {
  static #count = 0;
  readonly id = BasePart.#count++;
  readonly urls = new Map<string, string | null>();
}

/**
 * By the host or folder that they stand for. Pages repeat each other's links, and a hit saves more than the parsing:
 * the same string comes back, so no Map has to hash it again.
 */
const baseParts = new Map<string, BasePart>();
/** The URLs of references that are still bytes in a page. Each `BasePart` has a partition, by its id. */
const spanCache = new ByteCache<string>(2 ** 23);
/** The partition of `spanCache` for absolute references, which stay valid when `baseParts` is cleared. */
const ABSOLUTE_ID = new BasePart().id;
let cachedCharacters = 0;

/** Makes the references in one page or stylesheet absolute. */
export class Resolver {
  /** Whether a reference has been refused for its length. */
  hasRefusedLongUrl = false;
  private base = "";
  private hasOwnBase = false;
  /** The base's folder, if `resolvePlain` can use it. */
  private plainFolder: string | undefined;
  private onPage = new BasePart();
  private anywhere = this.onPage;
  private onHost = this.onPage;
  private inFolder = this.onPage;

  /** `encoding` is that of the page. */
  constructor(
    url: string,
    private readonly encoding = "UTF-8",
  ) {
    if (cachedCharacters > MAX_CACHED_CHARACTERS) {
      baseParts.clear();
      cachedCharacters = 0;
    }
    this.useBase(url);
  }

  /** Obeys a `<base href>`. Only a page's first counts. */
  setBase(reference: string): void {
    if (this.hasOwnBase) return;
    this.hasOwnBase = true;
    this.useBase(this.resolveText(reference) ?? this.base);
  }

  /** The absolute URL without its fragment, or null where the reference names no document. */
  resolve(reference: Span | string): string | null {
    if (typeof reference === "string") return this.resolveText(reference);
    return this.resolveCached(reference) ?? this.resolveText(reference.text());
  }

  /**
   * The fast path, which looks a reference up by its bytes. It takes only one that other pages can share: in printable
   * ASCII, naming a document, and not depending on the base's file name. Such a one has no `crawlerSpellings`. Any
   * other gives undefined.
   */
  resolveCached(span: Span): string | undefined {
    const { page, start } = span;
    const end = page.find(NUMBER_SIGN, start, span.end);
    if (end - start > MAX_URL_LENGTH) return undefined;
    // A guess from the first bytes, which `basePartFor` confirms before anything is cached.
    const isAbsolute = span.startsWith("http");
    const part = isAbsolute ? this.anywhere : span.startsWith("/") ? this.onHost : this.inFolder;
    const id = isAbsolute ? ABSOLUTE_ID : part.id;
    const known = spanCache.get(page, start, end, id);
    if (known !== undefined) return known;

    const written = page.text(start, end);
    if (!PRINTABLE.test(written)) return undefined;
    const reference = written.includes("&") ? withoutFragment(span.text()) : written;
    if ((reference !== written && !PRINTABLE.test(reference)) || this.basePartFor(reference) !== part) return undefined;
    const url = this.parse(reference);
    if (url === null || url.length > MAX_URL_LENGTH) return undefined;
    spanCache.set(page, start, end, id, url, url.length);
    return url;
  }

  /**
   * Browsers escape a path as UTF-8, and a query in the page's own encoding. Crawlers escape both in one or the other.
   * These are the URLs that a crawler may have requested for a reference, where they are not the browser's.
   */
  crawlerSpellings(reference: string): string[] {
    if (!this.needsPageEncoding(reference)) return [];
    const [written] = reference.split("#", 1);
    const spellings = [written, percentEncodeAfterEncoding(this.encoding, written, "")];
    return spellings.flatMap((spelling) => this.parse(spelling) ?? []);
  }

  private needsPageEncoding(reference: string): boolean {
    return this.encoding !== "UTF-8" && !UNICODE_ENCODING.test(this.encoding) && NOT_ASCII.test(reference);
  }

  private withEncodedQuery(reference: string): string {
    const query = this.needsPageEncoding(reference) ? reference.indexOf("?") : -1;
    if (query < 0) return reference;
    return reference.slice(0, query) + percentEncodeAfterEncoding(this.encoding, reference.slice(query), "");
  }

  private resolveText(written: string): string | null {
    const reference = this.withEncodedQuery(withoutFragment(written));
    if (reference.length > MAX_URL_LENGTH) return NO_DOCUMENT.test(reference) ? null : this.refuseLongUrl();

    const known = this.basePartFor(reference).urls;
    let url = known.get(reference);
    if (url === undefined) {
      url = this.parse(reference);
      if (url !== null && url.length > MAX_URL_LENGTH) return this.refuseLongUrl();
      if (cachedCharacters <= MAX_CACHED_CHARACTERS) {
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

  private refuseLongUrl(): null {
    this.hasRefusedLongUrl = true;
    return null;
  }

  private basePartFor(reference: string): BasePart {
    if (reference.startsWith("/")) return this.onHost;
    if (reference.includes(":")) return ABSOLUTE.test(reference) ? this.anywhere : this.onPage;
    // An empty reference and `?page=2` keep the base's file name, even behind spaces.
    return reference.charCodeAt(0) > SPACE && !reference.startsWith("?") ? this.inFolder : this.onPage;
  }

  private useBase(base: string): void {
    this.base = base.length > MAX_URL_LENGTH ? (URL.parse("/", base)?.href ?? "") : base;
    this.onPage = new BasePart();
    this.anywhere = basePartNamed("");
    this.plainFolder = plainFolderOf(this.base);
    const folder = this.plainFolder ?? URL.parse(".", this.base)?.href;
    const host = this.plainFolder ? hostRootOf(this.plainFolder) : URL.parse("/", this.base)?.href;
    this.onHost = host === undefined ? this.onPage : basePartNamed(host);
    this.inFolder = folder === undefined ? this.onPage : basePartNamed(folder);
  }
}

function basePartNamed(name: string): BasePart {
  let part = baseParts.get(name);
  if (part === undefined) {
    baseParts.set(detach(name), (part = new BasePart()));
    cachedCharacters += BASE_PART_BYTES + name.length;
  }
  return part;
}

export function withoutFragment(reference: string): string {
  const hash = reference.indexOf("#");
  return hash < 0 ? reference : reference.slice(0, hash);
}
