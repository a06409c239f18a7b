import { memoised } from "../../run/collections.js";
import { folderOf, foldersOf, pathOf, rootOf } from "../../url/folders.js";
import {
  canNameFiles,
  codeFolderOf,
  extensionOf,
  isFilesFolder,
  isNamedAsFile,
  isPlayer,
  lastingPrefix,
  stemOf,
} from "./file-names.js";
import { END, keyCounter, MAX_RULE_PARTS, prefixFinder, SEVERAL_FILES, shortestOf, type Rules } from "./rules.js";

/** One of the site's files, in one spelling. */
export interface SiteFile {
  readonly key: string;
  readonly role: "document" | "asset" | "frame" | "redirect";
  /** See `Targets.inOwnDomain`. */
  readonly inOwnDomain: boolean;
  readonly onFilesHost: boolean;
}

/** What lies around the files, as keys. */
export interface Surroundings {
  /** Every page, in or out, and all that is linked as one. A folder that holds a page may come to hold more. */
  readonly pages: readonly string[];
  /** The folders that hold a folder for each site of a network. */
  readonly networks: readonly string[];
}

type Kind = "accept" | "below" | "directlyIn";
type Rule = readonly [kind: Kind, prefix: string];

/**
 * Accepts for the places that the files come from, so that the next ones are admitted too. A crawler fetches only the
 * files that the site leads to, so admitting more costs little; a page leads on to a whole site. Where a place may have
 * pages, the rule therefore asks for one of `extensions`. A crawler that cannot match those has none.
 */
export function fileRules(
  files: readonly SiteFile[],
  around: Surroundings,
  extensions: readonly string[],
  limit: number,
): Omit<Rules, "reject"> {
  const chooser = new Chooser(files, around, extensions);
  const rules = files.flatMap((file) => chooser.rulesFor(file));
  const prefixes = (wanted: Kind): string[] => [...new Set(rules.flatMap(([kind, at]) => (kind === wanted ? at : [])))];
  let [accept, below] = [shortestOf(prefixes("accept")), shortestOf(prefixes("below"))];
  if (accept.length + below.length > limit) {
    accept = merged(accept, (prefix) => chooser.canMerge("accept", prefix));
    below = merged(below, (prefix) => chooser.canMerge("below", prefix));
  }
  const [isAccepted, isCovered] = [prefixFinder(accept), prefixFinder([...accept, ...below])];
  below = below.filter((prefix) => !isAccepted(prefix));
  const directlyIn = prefixes("directlyIn")
    .filter((folder) => !isCovered(folder))
    .sort();
  if (below.length + directlyIn.length === 0) return { accept };
  return { accept, byType: { extensions: [...chooser.extensions], below, directlyIn } };
}

/** Puts one rule in place of several, at the longest prefix that they share, wherever such a prefix is allowed. */
export function merged(rules: readonly string[], isAllowed: (prefix: string) => boolean): string[] {
  const rulesUnder = keyCounter(rules);
  return shortestOf(
    rules.map((rule) => {
      const ends = [...rule.matchAll(/[/?&=_-]/g)].slice(0, MAX_RULE_PARTS);
      const allowed = ends
        .map(({ index }) => rule.slice(0, index + 1))
        .filter((prefix) => prefix.length > rootOf(rule).length && isAllowed(prefix));
      const most = allowed.length > 0 ? rulesUnder(allowed[0]) : 1;
      return (most > 1 ? allowed.findLast((prefix) => rulesUnder(prefix) === most) : undefined) ?? rule;
    }),
  );
}

class Chooser {
  /** Those that were given, and those of the site's own files. */
  readonly extensions: Set<string>;
  readonly #filesUnder: (prefix: string) => number;
  readonly #pagesUnder: (prefix: string) => number;
  readonly #networksUnder: (prefix: string) => number;
  /** Pages that a rule by type would take for files, as a wiki has for its pictures. */
  readonly #lookalikesUnder: (prefix: string) => number;
  readonly #lookalikeFolders: ReadonlySet<string>;
  readonly #ownRoots: ReadonlySet<string>;
  readonly #isSeries: (folder: string) => boolean;

  constructor(files: readonly SiteFile[], { pages, networks }: Surroundings, extensions: readonly string[]) {
    const keys = files.map(({ key }) => key);
    const ofPages = new Set(pages.map(extensionOf));
    const own = files
      .filter(({ role }) => extensions.length > 0 && (role === "document" || role === "asset"))
      .map(({ key }) => extensionOf(key))
      .filter((extension) => canNameFiles(extension) && !ofPages.has(extension));
    this.extensions = new Set([...extensions, ...own.sort()]);
    const lookalikes = pages.filter((key) => this.extensions.has(extensionOf(key)));
    this.#filesUnder = keyCounter(keys);
    this.#pagesUnder = keyCounter(pages);
    this.#networksUnder = keyCounter(networks);
    this.#lookalikesUnder = keyCounter(lookalikes);
    this.#lookalikeFolders = new Set(lookalikes.map(folderOf));
    this.#ownRoots = new Set(files.flatMap(({ key, inOwnDomain }) => (inOwnDomain ? rootOf(key) : [])));
    const numbered = [...new Set(keys.flatMap(foldersOf))].filter((folder) => /\/\d+\/$/.test(folder));
    const numberedIn = keyCounter(numbered.map((folder) => folder.replace(/(?<=\/)\d+\/$/, `${END}$&`)));
    this.#isSeries = memoised((folder) => numberedIn(folder + END) > 1);
  }

  rulesFor(file: SiteFile): Rule[] {
    const { key, role } = file;
    const folder = folderOf(key);
    const code = role === "asset" ? codeFolderOf(key) : undefined;
    const lasting = lastingPrefix(key, this.#isSeries);
    const places = [...(code && code.length < lasting.length ? [code] : []), lasting, folder];
    if (role !== "frame" && this.extensions.has(extensionOf(key))) {
      const place = places.find((prefix) => prefix !== folder && this.#canTakeFiles(prefix)) ?? folder;
      if (file.inOwnDomain && isFilesFolder(place) && this.#isClear(place)) return [["accept", place]];
      const isFolderOfFiles = folder !== rootOf(key) && this.#isClear(folder);
      if (place !== folder || isFolderOfFiles) return [["below", place]];
      if (!this.#lookalikeFolders.has(folder)) return [["directlyIn", folder]];
    }
    // A program's neighbours are other programs, which may give pages. Its own query names the files.
    const isProgram = key.includes("?") && !canNameFiles(extensionOf(key));
    const program = isProgram ? programPrefixes(file) : [];
    const candidates = isProgram && pathOf(key).includes(".", folder.length) ? program : [...places, ...program];
    const open = candidates.find((prefix) => this.#isClear(prefix) && this.#isForFiles(file, prefix));
    return open === undefined ? this.#byName(file) : [["accept", open]];
  }

  canMerge(kind: Kind, prefix: string): boolean {
    if (kind === "accept") return this.#ownRoots.has(rootOf(prefix)) && this.#isClear(prefix);
    return prefix.endsWith("/") && this.#isClear(prefix);
  }

  #isClear(prefix: string): boolean {
    return this.#pagesUnder(prefix) + this.#networksUnder(prefix) === 0;
  }

  #canTakeFiles(prefix: string): boolean {
    return this.#lookalikesUnder(prefix) + this.#networksUnder(prefix) === 0;
  }

  /** A crawl that shows no page in a place may only not have gone there, so something more must speak for it. */
  #isForFiles({ key, role, inOwnDomain, onFilesHost }: SiteFile, prefix: string): boolean {
    if (prefix === rootOf(key)) return inOwnDomain && onFilesHost && role !== "frame";
    const hasSeveral = this.#filesUnder(prefix) >= SEVERAL_FILES;
    if (role === "frame") {
      return isPlayer(prefix) || (inOwnDomain && isFilesFolder(prefix)) || (hasSeveral && prefix.includes("?"));
    }
    if (role === "redirect") return inOwnDomain && hasSeveral;
    if (onFilesHost || isFilesFolder(prefix)) return true;
    // At the top of a host, dated and numbered folders are as likely to hold posts.
    if (folderOf(prefix) === rootOf(key) && !prefix.includes("?")) return false;
    return inOwnDomain || hasSeveral || (role === "asset" && prefix.includes("?"));
  }

  /** The file itself, in any version. Without end anchors, `/a` cannot be had without `/about/`, and is given up. */
  #byName({ key, inOwnDomain }: SiteFile): Rule[] {
    const path = pathOf(key).replace(END, "");
    const stem = inOwnDomain ? stemOf(path.slice(folderOf(key).length)) : undefined;
    const versions = [...(stem && /\D/.test(stem) ? [folderOf(key) + stem] : []), path];
    const prefix = [...(isNamedAsFile(key) ? versions : []), key].find((each) => this.#pagesUnder(each) === 0);
    return prefix === undefined ? [] : [["accept", prefix]];
  }
}

/** `get.php?`, and then up to each value. The program behind a whole site is opened only to the file's last value. */
function programPrefixes({ key, inOwnDomain }: SiteFile): string[] {
  const path = pathOf(key);
  const ends = [...key.slice(path.length).matchAll(/^\?|=/g)].slice(0, MAX_RULE_PARTS);
  const prefixes = ends.map(({ index }) => key.slice(0, path.length + index + 1));
  if (!/\/(?:(?:index|default)\.\w+)?$/i.test(path)) return prefixes;
  return inOwnDomain ? prefixes.slice(1).slice(-1) : [];
}
