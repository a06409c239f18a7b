import { dirname, extname, join } from "node:path";
import { makeFolder, writeAtomically, type OutputOptions } from "../../archive/atomic-file.js";
import type { Crawl } from "../../crawl/crawl.js";
import { UsageError } from "../../run/errors.js";
import type { Run } from "../../run/run.js";
import { checkPaths, namesFolder } from "../destination.js";
import { graphml } from "./graphml.js";
import { pageLines, vectorLines, vocabularyLines } from "./json-lines.js";
import { matrixMarket } from "./matrix-market.js";
import type { Vectors } from "./vectors.js";

export interface FeatureFile {
  path: string;
  contents: "vectors" | "matrix" | "vocabulary" | "pages" | "links";
}

/** What a folder gets. */
const ALL_NAMES = ["vectors.jsonl", "matrix.mtx", "links.graphml"];

/** The files that an output stands for, once it is sure that they can be written. */
export async function prepareFiles(output: string, options: OutputOptions): Promise<FeatureFile[]> {
  const folder = namesFolder(output) ? output : undefined;
  const files = (folder ? ALL_NAMES.map((name) => join(folder, name)) : [output]).flatMap(filesFor);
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

const WRITERS: Record<FeatureFile["contents"], (vectors: Vectors, crawl: Crawl) => Iterable<string>> = {
  vectors: vectorLines,
  matrix: matrixMarket,
  vocabulary: vocabularyLines,
  pages: pageLines,
  links: (_, crawl) => graphml(crawl),
};

/** Each file is renamed into place only after those that follow it, so a failure leaves no matrix with stale lists. */
export async function writeFiles(
  files: readonly FeatureFile[],
  source: { vectors: Vectors; crawl: Crawl },
  options: OutputOptions,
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
    await writeFiles(rest, source, options, run);
  });
}
