import { unescape } from "node:querystring";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isFragment } from "../../crawl/embedded.js";
import { lookupOf } from "../../crawl/lookup.js";
import { Resolver } from "../../features/resolve.js";
import { addTo, entryOf, firstWhere } from "../../run/collections.js";
import { addressOf, folderOf, pathOf } from "../../url/address.js";
import type { Inventory } from "./inventory.js";

/** The files that a relative path may name, by the folder that it would then start from. */
export type Completions = ReadonlyMap<string, readonly number[]>;

const ABSOLUTE = /^(?:https?:)?\/\//i;
const NO_COMPLETIONS: Completions = new Map();

/** A path with a query is tried in this many folders. Where more have its name, the query is left out. */
const MAX_FOLDERS_FOR_A_QUERY = 100;

/** A captured path and its segments in reverse: `example.edu/js/map.js` has the ending `map.js/js/example.edu/`. */
interface PathEnding {
  ending: string;
  path: string;
}

/** Finds the captured files that scripts and other texts mention. A mentioned page is a link, unless it is a fragment. */
export class MentionedFiles {
  /** By the id of a mention that is a whole URL, its files. */
  readonly #absolute = new Map<number, readonly number[]>();
  /** By mention, less any leading dots and slashes. */
  readonly #completions = new Map<string, Completions>();
  /** The mentions that no captured path ends in, which are most. */
  readonly #unmatched = new Set<number>();
  /** The mentions that name no folder, which are also most. */
  readonly #withoutFolder = new Set<number>();
  /** Sorted, so that the paths with one ending are a run. */
  #endings: PathEnding[] | undefined;

  constructor(
    private readonly crawl: Crawl,
    private readonly inventory: Inventory,
  ) {}

  /** The files that an address's mentions name when they are resolved against its own URL. */
  namedBy(user: number): number[] {
    const { addresses } = this.crawl;
    let resolver: Resolver | undefined;
    return [...addresses.mentions(user)].flatMap((id) => {
      if (this.#unmatched.has(id) || this.#absolute.has(id)) return this.#absolute.get(id) ?? [];
      const mention = addresses.mention(id);
      if (ABSOLUTE.test(mention)) return entryOf(this.#absolute, id, () => this.#filesAt(withScheme(mention)));
      const { first, end } = this.#pathsEndingIn(withoutLeadingSlashes(mention));
      if (first === end) this.#unmatched.add(id);
      return first === end ? [] : this.#filesAt((resolver ??= new Resolver(addresses.url(user))).resolve(mention));
    });
  }

  /** A script's path can start from its page, or from a folder that is set elsewhere: `assets + "/chunks/map.js"`. */
  completionsOf(id: number): Completions {
    if (this.#unmatched.has(id) || this.#absolute.has(id)) return NO_COMPLETIONS;
    const written = withoutLeadingSlashes(this.crawl.addresses.mention(id));
    const { first, end, depth } = this.#pathsEndingIn(written);
    const relative = end - first > MAX_FOLDERS_FOR_A_QUERY ? pathOf(written) : written;
    return entryOf(this.#completions, relative, () => {
      const completions = new Map<string, number[]>();
      for (const { path } of this.#endings?.slice(first, end) ?? []) {
        // A mention that has the host too starts from no folder.
        const folder = path
          .split("/")
          .slice(0, -depth)
          .map((segment) => `${segment}/`)
          .join("");
        for (const file of this.#filesAt(`http://${folder}${relative}`)) addTo(completions, folder, file);
      }
      return completions;
    });
  }

  /** The folders that an address mentions, as a script does with `"/tiles/" + name`. */
  foldersOf(user: number): string[] {
    const { addresses } = this.crawl;
    let resolver: Resolver | undefined;
    return [...addresses.mentions(user)].flatMap((id) => {
      if (this.#withoutFolder.has(id)) return [];
      const folder = folderIn(addresses.mention(id));
      if (!folder) this.#withoutFolder.add(id);
      const url = folder && (resolver ??= new Resolver(addresses.url(user))).resolve(folder);
      return url ? [addressOf(url)] : [];
    });
  }

  #filesAt(url: string | null): number[] {
    if (url === null) return [];
    const lookup = lookupOf(this.crawl);
    const { captures, isLoose } = lookup.url(url);
    // A loose match counts only where a script will finish the query, as in `"photo?id=" + id`.
    if (isLoose && !/[?&=]$/.test(url)) return [];
    return captures.filter((capture) => {
      const landing = lookup.landing(capture);
      return this.crawl.addresses.page(landing) === NONE || isFragment(this.crawl, landing);
    });
  }

  /** A run of `#endings`, and how many segments of those paths the relative one has. */
  #pathsEndingIn(relative: string): { first: number; end: number; depth: number } {
    const segments = pathOf(addressOf(`http://host/${relative}`))
      .split("/")
      .slice(1);
    if (segments.join("") === "" && !relative.includes("?")) return { first: 0, end: 0, depth: 0 };
    const ending = endingOf(segments);
    const paths = (this.#endings ??= this.#sortByEnding());
    const first = firstWhere(0, paths.length, (at) => paths[at].ending >= ending);
    const end = firstWhere(first, paths.length, (at) => !paths[at].ending.startsWith(ending));
    return { first, end, depth: segments.length };
  }

  #sortByEnding(): PathEnding[] {
    const { files, fragments } = this.inventory;
    const paths = new Set([...files, ...fragments].map((address) => pathOf(this.crawl.addresses.text(address))));
    return Array.from(paths, (path) => ({ ending: endingOf(path.split("/")), path })).sort((a, b) =>
      a.ending < b.ending ? -1 : Number(a.ending > b.ending),
    );
  }
}

function withoutLeadingSlashes(mention: string): string {
  return mention.replace(/^(?:https?:)?(?:\.{0,2}\/)+/i, "");
}

function withScheme(url: string): string {
  return url.startsWith("//") ? `https:${url}` : url;
}

function endingOf(segments: readonly string[]): string {
  return `${unescape(segments.toReversed().join("/")).toLowerCase()}/`;
}

/**
 * The folder of a mention that looks like the start of a URL: `tiles/`, `/img/photo_` or `https://api.example/v1`, but
 * not `text/html`.
 */
function folderIn(mention: string): string | undefined {
  if (/^[./]*$|\?/.test(mention)) return undefined;
  if (/[/_-]$/.test(mention)) return folderOf(mention);
  const isRooted = ABSOLUTE.test(mention) || mention.startsWith("/");
  const hasExtension = /(?<!\/)\/[^/]*\.[a-z]\w*$/i.test(mention);
  return isRooted && !hasExtension ? `${mention}/` : undefined;
}
