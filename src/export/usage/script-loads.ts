import { NONE } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { addTo, entryOf } from "../../run/collections.js";
import { folderOf, hostRootOf, pathOf } from "../../url/address.js";
import { isScript, isParsedText } from "./file-kinds.js";
import type { UseGraph } from "./use-graph.js";

/** A page runs a few dozen scripts. Its bundler's manifest can name thousands, which are not all looked at. */
const MAX_TEXTS = 100;

/**
 * A browser fetches a file once, for the first page that wants it. If a script built its URL, as for `/tiles/3/4.png`,
 * any other page with that script may want it too. So the file also goes to those scripts of the first page that lie in
 * its folder. If the page or one of its scripts mentions the folder, it goes to all that mention it: those files are
 * returned, by folder.
 */
export function shareScriptLoads(graph: UseGraph): Map<string, number[]> {
  const { addresses } = graph.crawl;
  const unshared = filesWithBuiltUrls(graph);
  const byFolder = new Map<string, number[]>();
  const mentioned = new Map<number, Set<string>>();
  const mentions = (text: number, folder: string): boolean =>
    entryOf(mentioned, text, () => new Set(graph.mentions.foldersOf(text))).has(folder);
  const isNamedScript = (text: number): boolean => graph.isNamed[text] === 1 && isScript(graph.crawl, text);
  const textsOf = textFinder(graph);

  for (const [page, fetched] of graph.fetched) {
    if (addresses.page(page) === NONE || !fetched.some((file) => unshared[file])) continue;
    const texts = textsOf(page);
    const scriptsIn = new Map<string, number[]>();
    for (const script of texts.filter(isNamedScript)) addTo(scriptsIn, folderOf(addresses.text(script)), script);
    const answers = new Map<string, boolean>();
    const isMentioned = (folder: string): boolean =>
      entryOf(answers, folder, () => texts.some((text) => mentions(text, folder)));

    for (const file of fetched) {
      const folders = unshared[file] ? foldersAround(graph, file) : [];
      const near = folders.length > 0 ? graph.inventory.nearPagelessFoldersOf(file) : [];
      const scriptsAt = (each: string): number[] => (near.includes(each) ? (scriptsIn.get(each) ?? []) : []);
      const folder = folders.find((each) => isMentioned(each) || scriptsAt(each).length > 0);
      if (folder === undefined) continue;
      unshared[file] = 0;
      if (isMentioned(folder)) addTo(byFolder, folder, file);
      for (const script of scriptsAt(folder)) graph.unnamedUses.add(script, [file], "place");
    }
    mentioned.delete(page);
  }
  return byFolder;
}

/**
 * 1 for each file that nothing names. A path with several queries is left out: it is a counter or a search, and each
 * answer is for one page.
 */
function filesWithBuiltUrls({ crawl: { addresses }, inventory, isNamed }: UseGraph): Uint8Array {
  const isBuilt = new Uint8Array(addresses.count);
  const byPath = new Map<string, number[]>();
  for (const file of inventory.files) {
    const text = addresses.text(file);
    if (text.includes("?")) addTo(byPath, pathOf(text), file);
    isBuilt[file] = 1 - isNamed[file];
  }
  for (const files of byPath.values()) if (files.length > 1) for (const file of files) isBuilt[file] = 0;
  return isBuilt;
}

/** A file's folders that have no pages, the nearest first. `a.tiles.example` also counts as `tiles.example`. */
function foldersAround({ crawl, inventory }: UseGraph, file: number): string[] {
  const root = hostRootOf(crawl.addresses.text(file));
  const parent = root.slice(root.indexOf(".") + 1);
  const hasPages = inventory.pagesByFolder.has(root) || inventory.pagesByFolder.has(parent);
  return [...inventory.pagelessFoldersOf(file), ...(hasPages ? [] : [parent])];
}

/** Gives a page with the frames, scripts and data that it loads. */
function textFinder(graph: UseGraph): (page: number) => number[] {
  const { crawl, fetched, mentions } = graph;
  const loaded = new Map<number, number[]>();
  const loadedBy = (user: number): number[] =>
    [...graph.capturesOf(crawl.addresses.assets(user)), ...fetched.get(user), ...mentions.namedBy(user)]
      .map((file) => lookupOf(crawl).landing(file))
      .filter((file) => isParsedText(crawl, file));
  return (page) => {
    const texts = new Set([page, ...loadedBy(page)]);
    for (const user of texts) {
      if (user === page || texts.size > MAX_TEXTS) continue;
      for (const text of entryOf(loaded, user, () => loadedBy(user).slice(0, MAX_TEXTS))) texts.add(text);
    }
    return [...texts];
  };
}
