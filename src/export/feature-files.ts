// Writes the feature vectors and the link graph as JSON Lines, Matrix Market and GraphML.
import { dirname, extname, join } from "node:path";
import { escapeUTF8 } from "entities/escape";
import { makeFolder, writeAtomically, type OutputGuard } from "../archive/atomic-file.js";
import type { Crawl } from "../crawl/crawl.js";
import { UsageError } from "../run/errors.js";
import { listAt } from "../run/matrix.js";
import type { Run } from "../run/run.js";
import { checkPaths, isFolderPath } from "./destination.js";
import type { Vectors } from "./feature-vectors.js";

export interface FeatureFile {
  path: string;
  contents: "vectors" | "matrix" | "vocabulary" | "pages" | "links";
}

const NAMES_IN_A_FOLDER = ["vectors.jsonl", "matrix.mtx", "links.graphml"];

const WRITERS: Record<FeatureFile["contents"], (vectors: Vectors, crawl: Crawl) => Iterable<string>> = {
  vectors: vectorLines,
  matrix: matrixMarket,
  vocabulary: vocabularyLines,
  pages: pageLines,
  links: (_, crawl) => graphml(crawl),
};

const GRAPHML_HEAD = `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="title" for="node" attr.name="title" attr.type="string"/>
  <key id="host" for="node" attr.name="host" attr.type="string"/>
  <graph edgedefault="directed">
`;

/** XML 1.0 has no way to write these, not even as references. */
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The files that an output stands for, once it is sure that they can be written. */
export async function checkFeatureFiles(output: string, options: OutputGuard): Promise<FeatureFile[]> {
  const folder = isFolderPath(output) ? output : undefined;
  const files = (folder ? NAMES_IN_A_FOLDER.map((name) => join(folder, name)) : [output]).flatMap(filesFor);
  const paths = files.map(({ path }) => path);
  await checkPaths(paths, folder, options);
  return files;
}

function filesFor(path: string): FeatureFile[] {
  const extension = extname(path);
  const beside = (name: string): string => `${path.slice(0, -extension.length)}.${name}.jsonl`;
  switch (extension.toLowerCase()) {
    case ".jsonl":
      return [{ path, contents: "vectors" }];
    case ".graphml":
      return [{ path, contents: "links" }];
    case ".mtx":
      return [
        { path, contents: "matrix" },
        { path: beside("vocabulary"), contents: "vocabulary" },
        { path: beside("pages"), contents: "pages" },
      ];
    default:
      throw new UsageError(
        `Cannot tell what to write to ${path}. End it in .jsonl, .mtx or .graphml, or in / for all three.`,
      );
  }
}

/** Each file is renamed into place only after those that follow it, so a failure leaves no matrix with stale lists. */
export async function writeFeatureFiles(
  files: readonly FeatureFile[],
  source: { vectors: Vectors; crawl: Crawl },
  options: OutputGuard,
  run: Run,
): Promise<void> {
  if (files.length === 0) return;
  const [{ path, contents }, ...rest] = files;
  await makeFolder(dirname(path));
  await writeAtomically(path, options, async (sink) => {
    for (const text of WRITERS[contents](source.vectors, source.crawl)) {
      run.signal.throwIfAborted();
      await sink.write(text);
    }
    await writeFeatureFiles(rest, source, options, run);
  });
}

/** A line for each page, which names its own tokens. */
function* vectorLines(vectors: Vectors): Generator<string> {
  for (const { url, title, columns, values } of vectors.pages()) {
    yield jsonLine({
      url,
      title,
      features: columns.map((column, at) => ({ ...vectors.vocabulary[column], value: values[at] })),
    });
  }
}

/** A line for each row of the matrix. */
function* pageLines(vectors: Vectors): Generator<string> {
  for (const { url, title } of vectors.pages()) yield jsonLine({ url, title });
}

/** A line for each column of the matrix. */
function* vocabularyLines({ vocabulary }: Vectors): Generator<string> {
  for (const term of vocabulary) yield jsonLine(term);
}

function jsonLine(fields: object): string {
  return `${JSON.stringify({ schemaVersion: 1, ...fields })}\n`;
}

/** Matrix Market in its coordinate form, whose rows and columns count from 1. */
function* matrixMarket(vectors: Vectors): Generator<string> {
  yield "%%MatrixMarket matrix coordinate real general\n";
  yield `${vectors.pageCount} ${vectors.vocabulary.length} ${vectors.valueCount}\n`;
  let row = 0;
  for (const { columns, values } of vectors.pages()) {
    row++;
    yield columns.map((column, at) => `${row} ${column + 1} ${values[at]}\n`).join("");
  }
}

/** The pages and the links between them. Gephi shows `label`, the URL. Node `n0` is the first row of the vectors. */
function* graphml({ pages, links }: Crawl): Generator<string> {
  const nodes = new Uint32Array(pages.count);
  yield GRAPHML_HEAD;
  for (const [node, page] of pages.inCrawlOrder.entries()) {
    nodes[page] = node;
    const url = pages.url(page);
    const fields =
      dataElement("label", url) + dataElement("title", pages.title(page)) + dataElement("host", URL.parse(url)?.host);
    yield `    <node id="n${node}">${fields}</node>\n`;
  }
  for (const page of pages.inCrawlOrder) {
    for (const target of listAt(links, page)) yield `    <edge source="n${nodes[page]}" target="n${nodes[target]}"/>\n`;
  }
  yield "  </graph>\n</graphml>\n";
}

function dataElement(key: string, text: string | null | undefined): string {
  return text ? `<data key="${key}">${escapeUTF8(text.replace(NOT_XML, "\uFFFD"))}</data>` : "";
}
