import { join } from "node:path";
import { checkOutput, makeFolder, writeAtomically } from "../../archive/atomic-file.js";
import { WarcWriter } from "../../archive/warc-writer.js";
import { listAt, rowAt, type SparseMatrix } from "../../run/matrix.js";
import { SOFTWARE } from "../../run/version.js";
import { HOME_PAGE, samplerOf, type PlantedGraph } from "./generator.js";
import type { SimulationSetup } from "./options.js";
import type { SetName } from "./presets.js";

const [CRAWL, LABELS, DESCRIPTION] = ["crawl.warc.gz", "labels.csv", "dataset.json"];

export interface DatasetFolder {
  path: string;
  set: SetName;
}

/** Writes each set's first graph, with the words of its first run, as a data set. */
export async function writeDatasets(
  parent: string,
  { sets, randomSeed }: SimulationSetup,
  force: boolean | undefined,
  signal: AbortSignal,
): Promise<DatasetFolder[]> {
  const options = { force, inputs: [] };
  const folders = sets.map(({ set }) => ({ path: join(parent, `set-${set}`), set }));
  for (const { path } of folders) {
    await makeFolder(path);
    for (const name of [CRAWL, LABELS, DESCRIPTION]) await checkOutput(join(path, name), options);
  }

  for (const [position, { set, parameters }] of sets.entries()) {
    const { graph, nextInstance } = samplerOf(set, parameters, randomSeed)();
    const description = { seed: urlOf(HOME_PAGE), synthetic: true, set, parameters, randomSeed };
    const pathOf = (name: string): string => join(folders[position].path, name);
    await writeAtomically(pathOf(CRAWL), options, (sink) =>
      writeCrawl(new WarcWriter(sink, true), graph, nextInstance().vectors, signal),
    );
    await writeAtomically(pathOf(LABELS), options, (sink) => sink.write(labelsOf(graph)));
    await writeAtomically(pathOf(DESCRIPTION), options, (sink) =>
      sink.write(`${JSON.stringify(description, null, 2)}\n`),
    );
  }
  return folders;
}

/** All pages share one folder, so that no rule about addresses can find the site. */
function urlOf(page: number): string {
  return `http://synthetic.example/${page}.html`;
}

function labelsOf({ inSite }: PlantedGraph): string {
  return `url,label\n${inSite.map((label, page) => `${urlOf(page)},${label ? "in" : "out"}\n`).join("")}`;
}

async function writeCrawl(
  writer: WarcWriter,
  graph: PlantedGraph,
  vectors: SparseMatrix,
  signal: AbortSignal,
): Promise<void> {
  await writer.addWarcinfo(CRAWL, [
    ["software", SOFTWARE],
    ["description", "A synthetic crawl from the copying model. No server ever sent these pages."],
  ]);
  for (const page of graph.inSite.keys()) {
    signal.throwIfAborted();
    const html = htmlOf(page, graph, vectors);
    const head = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: ${html.length}\r\n\r\n`;
    await writer.add({ type: "response", fields: { "WARC-Target-URI": urlOf(page) }, block: Buffer.from(head + html) });
  }
}

/** The links hold no word, so the `text` group gives back the very counts that were drawn. */
function htmlOf(page: number, { links }: PlantedGraph, vectors: SparseMatrix): string {
  const { ids, values } = rowAt(vectors, page);
  const words = Array.from(ids, (word, at) => `word${word} `.repeat(values[at]));
  const anchors = Array.from(listAt(links, page), (target) => `<a href="${target}.html">&rarr;</a>\n`);
  return `<!doctype html>\n<title>Page ${page}</title>\n<p>${words.join("")}\n<p>${anchors.join("")}`;
}
