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

/** A query, given without its `?`, less session ids and tracking parameters. */
export function withoutVisitorParameters(query: string): string {
  return query
    .split("&")
    .filter((parameter) => parameter !== "" && !VISITOR_PARAMETER.test(parameter))
    .join("&");
}

export function withoutVisitorPath(path: string): string {
  return path.replace(VISITOR_IN_PATH, "");
}
