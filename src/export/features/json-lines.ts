import type { Vectors } from "./vectors.js";

/** A line for each page, which names its own tokens. */
export function* vectorLines(vectors: Vectors): Generator<string> {
  for (const { url, title, columns, values } of vectors.pages()) {
    yield line({
      url,
      title,
      features: columns.map((column, at) => ({ ...vectors.vocabulary[column], value: values[at] })),
    });
  }
}

/** A line for each row of the matrix. */
export function* pageLines(vectors: Vectors): Generator<string> {
  for (const { url, title } of vectors.pages()) yield line({ url, title });
}

/** A line for each column of the matrix. */
export function* vocabularyLines({ vocabulary }: Vectors): Generator<string> {
  for (const term of vocabulary) yield line(term);
}

function line(fields: object): string {
  return `${JSON.stringify({ schemaVersion: 1, ...fields })}\n`;
}
