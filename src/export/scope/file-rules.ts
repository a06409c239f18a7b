import { memoised } from "../../run/collections.js";
import { folderOf, foldersOf, hostRootOf, pathOf } from "../../url/address.js";
import {
  codeFolderOf,
  extensionOf,
  isFileExtension,
  isFilesFolder,
  isNamedAsFile,
  isPlayer,
  stablePrefix,
  stableStart,
} from "./file-names.js";
import { END, keyCounter, MAX_RULE_PARTS, prefixFinder, shortestOf, type ScopeRules } from "./rules.js";

/** With this many of the site's files under it, a prefix is taken to be for files, whatever its name. */
const SEVERAL_FILES = 3;

/** One of the site's files, in one spelling. */
export interface SiteFile {
  readonly key: string;
  readonly role: "document" | "asset" | "frame" | "redirect";
  /** See `Goal.inOwnDomain`. */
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

/** A plain accept, or one of the two lists of `TypeRules`. */
type RuleKind = "accept" | "below" | "directlyIn";
type FileRule = readonly [kind: RuleKind, prefix: string];

/**
 * Accepts for the folders that the files come from, so that the next ones are admitted too. A crawler fetches only the
 * files that the site leads to, so admitting more costs little, but one page leads on to a whole site. Where a folder
 * may have pages, the rule therefore asks for one of `extensions`. Heritrix cannot match those, and is given none.
 */
export function fileRules(
  files: readonly SiteFile[],
  around: Surroundings,
  extensions: readonly string[],
  limit: number,
): Omit<ScopeRules, "reject"> {
  const chooser = new FileRuleChooser(files, around, extensions);
  const rules = files.flatMap((file) => chooser.rulesFor(file));
  const prefixes = (wanted: RuleKind): string[] => [
    ...new Set(rules.flatMap(([kind, at]) => (kind === wanted ? at : []))),
  ];
  let [accept, below] = [shortestOf(prefixes("accept")), shortestOf(prefixes("below"))];
  if (accept.length + below.length > limit) {
    accept = mergeRules(accept, (prefix) => chooser.canMerge("accept", prefix));
    below = mergeRules(below, (prefix) => chooser.canMerge("below", prefix));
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
export function mergeRules(rules: readonly string[], isAllowed: (prefix: string) => boolean): string[] {
  const rulesUnder = keyCounter(rules);
  return shortestOf(
    rules.map((rule) => {
      const ends = [...rule.matchAll(/[/?&=_-]/g)].slice(0, MAX_RULE_PARTS);
      const allowed = ends
        .map(({ index }) => rule.slice(0, index + 1))
        .filter((prefix) => prefix.length > hostRootOf(rule).length && isAllowed(prefix));
      const most = allowed.length > 0 ? rulesUnder(allowed[0]) : 1;
      return (most > 1 ? allowed.findLast((prefix) => rulesUnder(prefix) === most) : undefined) ?? rule;
    }),
  );
}

/** Finds for each file the widest rule that is unlikely to admit pages. */
class FileRuleChooser {
  /** Those that were given, and those of the site's own files. */
  readonly extensions: Set<string>;
  readonly #filesUnder: (prefix: string) => number;
  readonly #pagesUnder: (prefix: string) => number;
  readonly #networksUnder: (prefix: string) => number;
  /** Pages that a rule by type would take for files, such as a wiki's `File:Map.png`. */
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
      .filter((extension) => isFileExtension(extension) && !ofPages.has(extension));
    this.extensions = new Set([...extensions, ...own.sort()]);
    const lookalikes = pages.filter((key) => this.extensions.has(extensionOf(key)));
    this.#filesUnder = keyCounter(keys);
    this.#pagesUnder = keyCounter(pages);
    this.#networksUnder = keyCounter(networks);
    this.#lookalikesUnder = keyCounter(lookalikes);
    this.#lookalikeFolders = new Set(lookalikes.map(folderOf));
    this.#ownRoots = new Set(files.flatMap(({ key, inOwnDomain }) => (inOwnDomain ? hostRootOf(key) : [])));
    const numbered = [...new Set(keys.flatMap(foldersOf))].filter((folder) => /\/\d+\/$/.test(folder));
    const numberedIn = keyCounter(numbered.map((folder) => folder.replace(/(?<=\/)\d+\/$/, `${END}$&`)));
    this.#isSeries = memoised((folder) => numberedIn(folder + END) > 1);
  }

  rulesFor(file: SiteFile): FileRule[] {
    const { key, role } = file;
    const folder = folderOf(key);
    const code = role === "asset" ? codeFolderOf(key) : undefined;
    const stable = stablePrefix(key, this.#isSeries);
    const widestFirst = [...(code && code.length < stable.length ? [code] : []), stable, folder];
    if (role !== "frame" && this.extensions.has(extensionOf(key))) {
      const prefix = widestFirst.find((each) => each !== folder && this.#canAcceptByType(each)) ?? folder;
      if (file.inOwnDomain && isFilesFolder(prefix) && this.#hasNoPages(prefix)) return [["accept", prefix]];
      const isFolderOfFiles = folder !== hostRootOf(key) && this.#hasNoPages(folder);
      if (prefix !== folder || isFolderOfFiles) return [["below", prefix]];
      if (!this.#lookalikeFolders.has(folder)) return [["directlyIn", folder]];
    }
    // Beside `get.php?id=2` lie other programs, which may give pages. So the rule reaches into its query.
    const isProgram = key.includes("?") && !isFileExtension(extensionOf(key));
    const program = isProgram ? programPrefixes(file) : [];
    const candidates = isProgram && pathOf(key).includes(".", folder.length) ? program : [...widestFirst, ...program];
    const open = candidates.find((prefix) => this.#hasNoPages(prefix) && this.#isForFiles(file, prefix));
    return open === undefined ? this.#byName(file) : [["accept", open]];
  }

  canMerge(kind: RuleKind, prefix: string): boolean {
    if (kind === "accept") return this.#ownRoots.has(hostRootOf(prefix)) && this.#hasNoPages(prefix);
    return prefix.endsWith("/") && this.#hasNoPages(prefix);
  }

  /** A network's folder counts as pages do, since it would bring in the other sites' files. */
  #hasNoPages(prefix: string): boolean {
    return this.#pagesUnder(prefix) + this.#networksUnder(prefix) === 0;
  }

  #canAcceptByType(prefix: string): boolean {
    return this.#lookalikesUnder(prefix) + this.#networksUnder(prefix) === 0;
  }

  /**
   * That the crawl has no page under a prefix does not show that it is for files: the crawler may not have gone there.
   */
  #isForFiles({ key, role, inOwnDomain, onFilesHost }: SiteFile, prefix: string): boolean {
    if (prefix === hostRootOf(key)) return inOwnDomain && onFilesHost && role !== "frame";
    const hasSeveral = this.#filesUnder(prefix) >= SEVERAL_FILES;
    if (role === "frame") {
      return isPlayer(prefix) || (inOwnDomain && isFilesFolder(prefix)) || (hasSeveral && prefix.includes("?"));
    }
    if (role === "redirect") return inOwnDomain && hasSeveral;
    if (onFilesHost || isFilesFolder(prefix)) return true;
    // At the top of a host, dated and numbered folders are as likely to hold posts.
    if (folderOf(prefix) === hostRootOf(key) && !prefix.includes("?")) return false;
    return inOwnDomain || hasSeveral || (role === "asset" && prefix.includes("?"));
  }

  /** The file itself, in any version. Without end anchors, `/a` cannot be had without `/about/`, and is given up. */
  #byName({ key, inOwnDomain }: SiteFile): FileRule[] {
    const path = pathOf(key).replace(END, "");
    const start = inOwnDomain ? stableStart(path.slice(folderOf(key).length)) : undefined;
    const versions = [...(start && /\D/.test(start) ? [folderOf(key) + start] : []), path];
    const prefix = [...(isNamedAsFile(key) ? versions : []), key].find((each) => this.#pagesUnder(each) === 0);
    return prefix === undefined ? [] : [["accept", prefix]];
  }
}

/** `get.php?`, then `get.php?id=` and so on. `index.php` serves a whole site, so it gets only the longest of those. */
function programPrefixes({ key, inOwnDomain }: SiteFile): string[] {
  const path = pathOf(key);
  const ends = [...key.slice(path.length).matchAll(/^\?|=/g)].slice(0, MAX_RULE_PARTS);
  const prefixes = ends.map(({ index }) => key.slice(0, path.length + index + 1));
  if (!/\/(?:(?:index|default)\.\w+)?$/i.test(path)) return prefixes;
  return inOwnDomain ? prefixes.slice(1).slice(-1) : [];
}
