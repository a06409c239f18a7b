/** Lists and objects are taken apart down to this depth, which is that of a site's pages. */
const DEPTH = 4;
const CHUNK_LENGTH = 1 << 16;

/** What `JSON.stringify` gives for plain data with two spaces, in chunks: a large result is longer than a string may be. */
export function* jsonChunks(value: object): Generator<string> {
  let chunk = "";
  for (const piece of piecesOf(value, "")) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}\n`;
}

function* piecesOf(value: unknown, indent: string): Generator<string> {
  const isList = Array.isArray(value);
  const fields = (typeof value === "object" && indent.length < 2 * DEPTH ? (value ?? {}) : {}) as Record<
    string,
    unknown
  >;
  const keys = Object.keys(fields).filter((key) => isList || fields[key] !== undefined);
  if (keys.length === 0) {
    yield JSON.stringify(value ?? null, null, 2).replaceAll("\n", `\n${indent}`);
    return;
  }
  for (const [at, key] of keys.entries()) {
    yield `${at > 0 ? "," : isList ? "[" : "{"}\n${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}`;
    yield* piecesOf(fields[key], `${indent}  `);
  }
  yield `\n${indent}${isList ? "]" : "}"}`;
}
