/** Characters in a URL. A longer link or asset is left out, with a warning. Common servers refuse half as many. */
export const MAX_URL_LENGTH = 16_384;

/** A URL that is spelled in the standard way already: no port, user, escape, dot segment, query or fragment. */
const ORDINARY = /^https?:\/\/(?:[a-z\d-]+\.)*[a-z][a-z\d-]*(?:\/(?!\.)[\w.~+,:@=-]*)+$/;
const DEFAULT_DOCUMENT = /^(?:index\.(?:[sx]?html?|php|aspx?|jsp|cfm|cgi)|default\.(?:html?|aspx?))$/i;

/** An escape, less the commonest that stay as they are; or a character that only some crawlers escape. */
const RESPELLABLE = /%(?![089A-F][\dA-F]|2[02356BCF]|3[A-F]|[57][BD])[\da-fA-F]{2}|[[\]^`{|}]/g;
/** Characters that mean the same escaped or not. Delimiters such as `/`, `&` and `=` do not. */
const NEEDS_NO_ESCAPE = /[\w.~!'()*-]/;

/** Parameters that say who is reading, or where they came from, and never which document they read. */
const VISITOR_PARAMETERS = [
  // Tracking.
  /utm_\w+=|(?:fbclid|gclid|dclid|gbraid|wbraid|msclkid|yclid|igshid|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi)=/,
  // Names that servers keep for sessions.
  /(?:jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken|oscsid|zenid)=/,
  // These could also name a conference's session, so the value must be long enough to be random.
  /\w{0,20}(?:sess(?:ion)?|visit(?:or)?)[_-]?(?:id|key)?=(?=[a-z_-]*\d)(?:[a-z\d]{16,}|[\da-f-]{36})$/,
  // And these a story or a search, so the value must have the very form that forums give it.
  /(?:sid|s)=[\da-f]{32}$/,
];

const VISITOR_PARAMETER = new RegExp(`^(?:${VISITOR_PARAMETERS.map(({ source }) => source).join("|")})`, "i");

/** Java's `;jsessionid=…`, and the `/(S(…))` segment of ASP.NET without cookies. */
const VISITOR_IN_PATH = /;jsessionid=[^/;]*|\/\(S\([a-z\d]{24}\)\)(?=\/)/gi;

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
  const path = withoutDefaultDocument(respell(parsed.pathname).replace(VISITOR_IN_PATH, ""));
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

/** A query, given without its `?`, less session ids and tracking parameters. */
function withoutVisitorParameters(query: string): string {
  return query
    .split("&")
    .filter((parameter) => parameter !== "" && !VISITOR_PARAMETER.test(parameter))
    .join("&");
}
