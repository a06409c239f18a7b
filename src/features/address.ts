import { MAX_URL_LENGTH } from "./limits.js";
import { withoutVisitorParameters, withoutVisitorPath } from "./visitor.js";

/** A URL that is spelled in the standard way already: no port, user, escape, dot segment, query or fragment. */
const ORDINARY = /^https?:\/\/(?:[a-z\d-]+\.)*[a-z][a-z\d-]*(?:\/(?!\.)[\w.~+,:@=-]*)+$/;
const DEFAULT_DOCUMENT = /^(?:index\.(?:[sx]?html?|php|aspx?|jsp|cfm|cgi)|default\.(?:html?|aspx?))$/i;

/** An escape, less the commonest that stay as they are; or a character that only some crawlers escape. */
const RESPELLABLE = /%(?![089A-F][\dA-F]|2[02356BCF]|3[A-F]|[57][BD])[\da-fA-F]{2}|[[\]^`{|}]/g;
/** Characters that mean the same escaped or not. Delimiters such as `/`, `&` and `=` do not. */
const NEEDS_NO_ESCAPE = /[\w.~!'()*-]/;

/**
 * What all spellings of one address have in common: `host[:port]/path[?query]`. It is a key, and never a URL to
 * show or request. A URL of another scheme keeps its scheme, and text that is no URL is its own address.
 *
 * Joining two documents is worse than failing to join two spellings, so the case of the path, the order of the
 * parameters, a final slash and `www.` all still tell addresses apart.
 */
export function addressOf(url: string): string {
  if (url.length <= MAX_URL_LENGTH && ORDINARY.test(url)) {
    return withoutDefaultDocument(url.slice(url.indexOf(":") + 3));
  }

  const parsed = URL.parse(url);
  if (parsed === null) return url;
  if (parsed.protocol !== "http:" && parsed.protocol !== "https:") return parsed.href.split("#", 1)[0];

  const host = parsed.hostname.replace(/\.$/, "") + (parsed.port && `:${parsed.port}`);
  const path = withoutDefaultDocument(withoutVisitorPath(respell(parsed.pathname)));
  const query = withoutVisitorParameters(respell(parsed.search.slice(1)));
  return host + path + (query && `?${query}`);
}

function withoutDefaultDocument(path: string): string {
  const nameStart = path.lastIndexOf("/") + 1;
  return DEFAULT_DOCUMENT.test(path.slice(nameStart)) ? path.slice(0, nameStart) : path;
}

function respell(text: string): string {
  return text.replace(RESPELLABLE, (found) => {
    if (found.length === 1) return encodeURIComponent(found);
    const character = String.fromCharCode(parseInt(found.slice(1), 16));
    return NEEDS_NO_ESCAPE.test(character) ? character : found.toUpperCase();
  });
}
