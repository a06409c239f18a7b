// url/ says when two URLs are the same, and takes them apart.
//   address.ts        Our own key for a URL, and its host and folders. Reports run it in a browser: no Node imports.
//   domain.ts         The registered domain of a host.
//   canonical-key.ts  The looser key (SURT) under which viewers such as pywb look a URL up.
//   fuzzy-match.ts    The captures that a viewer would answer a URL with.

/** Characters in a URL. A longer link or asset is left out, with a warning. Common servers refuse half as many. */
export const MAX_URL_LENGTH = 16_384;

/** Folders below this depth count as their ancestor at it, so a crawler trap's endless paths cost no more than others. */
const MAX_FOLDER_DEPTH = 32;

/** A URL that is spelled in the standard way already: no port, user, escape, dot segment, query or fragment. */
const ALREADY_NORMAL = /^https?:\/\/(?:[a-z\d-]+\.)*[a-z][a-z\d-]*(?:\/(?!\.)[\w.~+,:@=-]*)+$/;
const DEFAULT_DOCUMENT = /^(?:index\.(?:[sx]?html?|php|aspx?|jsp|cfm|cgi)|default\.(?:html?|aspx?))$/i;

/**
 * An escape that may be needless (`%7E`) or in lower case (`%c3`), or a character that only some crawlers escape (`|`).
 * The commonest escapes that need no change, such as `%20`, are not matched.
 */
const NEEDS_NORMALISING = /%(?![089A-F][\dA-F]|2[02356BCF]|3[A-F]|[57][BD])[\da-fA-F]{2}|[[\]^`{|}]/g;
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
  // `sid` and `s` could also name a story or a search, so the value must be the 32 hex digits that forums use.
  /(?:sid|s)=[\da-f]{32}$/,
];

const VISITOR_PARAMETER = new RegExp(`^(?:${VISITOR_PARAMETERS.map(({ source }) => source).join("|")})`, "i");

/** Java's `;jsessionid=…`, and the `/(S(…))` segment of ASP.NET without cookies. */
const VISITOR_IN_PATH = /;jsessionid=[^/;]*|\/\(S\([a-z\d]{24}\)\)(?=\/)/gi;

/**
 * What all spellings of one address have in common: `host[:port]/path[?query]`. Both `http://example.org/club/` and
 * `https://example.org/club/index.html?utm_source=mail` give `example.org/club/`. It is a key, and never a URL to show
 * or request. A URL of another scheme keeps its scheme, and text that is no URL is its own address.
 *
 * Joining two documents is worse than failing to join two spellings, so the case of the path, the order of the
 * parameters, a final slash and `www.` all still tell addresses apart.
 */
export function addressOf(url: string): string {
  if (url.length <= MAX_URL_LENGTH && ALREADY_NORMAL.test(url)) {
    return withoutDefaultDocument(url.slice(url.indexOf(":") + 3));
  }

  const parsed = URL.parse(url);
  if (parsed === null) return url;
  if (parsed.protocol !== "http:" && parsed.protocol !== "https:") return parsed.href.split("#", 1)[0];

  const host = parsed.hostname.replace(/\.$/, "") + (parsed.port && `:${parsed.port}`);
  const path = withoutDefaultDocument(normaliseEscapes(parsed.pathname).replace(VISITOR_IN_PATH, ""));
  const query = withoutVisitorParameters(normaliseEscapes(parsed.search.slice(1)));
  return host + path + (query && `?${query}`);
}

/** The address without its query, host included: `example.org/a/b?next=/c` gives `example.org/a/b`. */
export function pathOf(address: string): string {
  const query = address.indexOf("?");
  return query < 0 ? address : address.slice(0, query);
}

/** `example.org/a/b` gives `example.org/a/`. An address with no slash gives "". */
export function folderOf(address: string): string {
  const path = pathOf(address);
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** From the top down: `example.org/a/b` gives `example.org/` and `example.org/a/`. */
export function foldersOf(address: string): string[] {
  const path = pathOf(address);
  const folders: string[] = [];
  for (let end = path.indexOf("/"); end >= 0 && folders.length < MAX_FOLDER_DEPTH; end = path.indexOf("/", end + 1)) {
    folders.push(path.slice(0, end + 1));
  }
  return folders.length > 0 ? folders : [`${path}/`];
}

/** `example.org/a/b` gives `example.org/`. An address that is not on the web keeps its scheme: `ftp://example.org/`. */
export function hostRootOf(address: string): string {
  return /^(?:[^/]*:\/\/)?[^/]*\/?/.exec(address)?.[0] ?? address;
}

/** With its port, if it has one: `example.org:8080`. */
export function hostOf(address: string): string {
  return hostRootOf(address).replace(/\/$/, "");
}

/** The host as DNS knows it: no port, and no brackets around an IPv6 address. */
export function hostnameOf(address: string): string {
  return hostOf(address).replace(/^\[|\]?(?::\d+)?$/g, "");
}

export function withoutWww(address: string): string {
  return address.replace(/^www\./, "");
}

function withoutDefaultDocument(path: string): string {
  const nameStart = path.lastIndexOf("/") + 1;
  return DEFAULT_DOCUMENT.test(path.slice(nameStart)) ? path.slice(0, nameStart) : path;
}

function normaliseEscapes(text: string): string {
  return text.replace(NEEDS_NORMALISING, (found) => {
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
