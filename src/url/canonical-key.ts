import { postToGetUrl } from "warcio/utils";

/** A request body adds this many characters to a URL, and the rest is left out, as viewers expect. */
const MAX_BODY_CHARACTERS = 4096;

/** Of a longer request body, only this much is read: warcio takes quadratic time over a body's fields. */
const MAX_BODY_BYTES = 64 * 1024;

/** `%2520` is a space that was escaped twice. After this many rounds of unescaping, the rest stays escaped. */
const MAX_UNESCAPES = 8;

/** The session ids that viewers leave out of a key, in lower case: those of Java, PHP, forums, ASP and ColdFusion. */
const SESSIONS_IN_QUERY = [
  /jsessionid=[a-z\d]{32}/,
  /phpsessid=[a-z\d]{32}/,
  /sid=[a-z\d]{32}/,
  /aspsessionid[a-z]{8}=[a-z]{24}/,
  /cfid=[^&]{1,64}&cftoken=[^&]+/,
].map(({ source }) => new RegExp(`${source}(?:&|$)`));
const SESSION_IN_PATH = /(?<=\/)\((?:(?:[a-z]\([a-z\d]{24}\))+|[a-z\d]{24})\)\/(?=.+\.aspx)/;

/** warcio builds a regular expression from a multipart form's boundary, so one with special characters is dropped. */
const UNSAFE_BOUNDARY = /boundary=(?![\w-]*$)[^]*/;

/**
 * The key under which a viewer looks a URL up, as the Internet Archive's SURT rules make it for pywb:
 * `https://www.Example.org/a%2Cb/?y=2&x=1` gives `org,example)/a,b?x=1&y=2`. ReplayWeb.page tells more URLs apart, so
 * what it finds for a URL has that URL's key too. Different documents can share a key: never use one to drop anything.
 */
export function canonicalKey(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return url.replace(/[\p{Cc} ]/gu, encodeURIComponent);
  const labels = parsed.hostname.replace(/^www\d*\./, "").split(".");
  const host = labels.filter(Boolean).reverse().join(",") + (parsed.port && `:${parsed.port}`);
  const [path, query] = [canonicalEscapes(parsed.pathname), canonicalQuery(canonicalEscapes(parsed.search.slice(1)))];
  const hostAndPath = host ? `${host})${canonicalPath(path)}` : parsed.protocol + path.replace(/(?<=.)\/$/, "");
  return hostAndPath + (query && `?${query}`);
}

/** A request other than GET, as viewers see it. */
export interface Submission {
  /** With the method and the body folded into its query: `/search?__wb_method=POST&q=tides`. */
  url: string;
  /** The body as a query. */
  requestBody: string;
}

export function submissionOf(url: string, method: string, contentType: string, body: Buffer): Submission {
  const request: Parameters<typeof postToGetUrl>[0] = {
    url,
    method,
    headers: new Map([["content-type", contentType.replace(UNSAFE_BOUNDARY, "")]]),
    postData: body.subarray(0, MAX_BODY_BYTES),
  };
  postToGetUrl(request, MAX_BODY_CHARACTERS);
  return { url: request.url.replace(/&$/, ""), requestBody: (request.requestBody as string | undefined) ?? "" };
}

/** In lower case, with no escapes but those of spaces, `#`, `%` and what is not ASCII. */
function canonicalEscapes(ascii: string): string {
  let bytes = ascii;
  for (let round = 0; round < MAX_UNESCAPES && bytes.includes("%"); round++) {
    bytes = bytes.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  }
  return bytes.replace(/[^!-~]|[#%]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`).toLowerCase();
}

/** No dot segments, double slashes or final slash. */
function canonicalPath(path: string): string {
  const segments: string[] = [];
  for (const segment of path.replace(SESSION_IN_PATH, "").split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return `/${segments.join("/")}`;
}

/**
 * Without session ids, and sorted by name, then by value: `a=2` comes before `a-b=1`, which a sort of whole parameters
 * would put first.
 */
function canonicalQuery(query: string): string {
  if (query === "") return query;
  return SESSIONS_IN_QUERY.reduce((rest, session) => rest.replace(session, ""), query)
    .split("&")
    .map((parameter) => parameter.replace("=", "\0"))
    .sort()
    .join("&")
    .replaceAll("\0", "=");
}
