import { unescape } from "node:querystring";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { isFragment } from "../../crawl/embedded.js";
import { lookupOf } from "../../crawl/lookup.js";
import { Resolver } from "../../features/resolve.js";
import { addTo, entryOf, firstWhere } from "../../run/collections.js";
import { addressOf } from "../../url/address.js";
import { folderOf, pathOf } from "../../url/folders.js";
import type { Layout } from "./inventory.js";

/** By the folder that a path may start from, the files that it would then name. */
export type Completions = ReadonlyMap<string, readonly number[]>;

const ABSOLUTE = /^(?:https?:)?\/\//i;
const NO_COMPLETIONS: Completions = new Map();

/** A path with a query is tried in this many folders. Where more have its name, the query is left out. */
const MOST_FOLDERS_FOR_A_QUERY = 100;

/** A captured path, and its segments from the last to the first. */
interface Ending {
  ending: string;
  path: string;
}

/** Finds the captured files that scripts and other texts mention. A mentioned page is a link, unless it is a fragment. */
export class MentionedFiles {
  readonly #absolute = new Map<number, readonly number[]>();
  /** By mention, less any leading dots and slashes. */
  readonly #completions = new Map<string, Completions>();
  /** The mentions that no captured path ends in, which are most. */
  readonly #idle = new Set<number>();
  /** Those that name no folder, which are also most. */
  readonly #noFolders = new Set<number>();
  /** Sorted, so that the paths with one ending are a run. */
  #endings: Ending[] | undefined;

  constructor(
    private readonly crawl: Crawl,
    private readonly layout: Layout,
  ) {}

  /** The files that its mentions name when they are resolved against its own URL. */
  namedBy(user: number): number[] {
    const { addresses } = this.crawl;
    let resolver: Resolver | undefined;
    return [...addresses.mentions(user)].flatMap((id) => {
      if (this.#idle.has(id) || this.#absolute.has(id)) return this.#absolute.get(id) ?? [];
      const mention = addresses.mention(id);
      if (ABSOLUTE.test(mention)) return entryOf(this.#absolute, id, () => this.#filesAt(withScheme(mention)));
      const { first, end } = this.#pathsEndingIn(withoutStart(mention));
      if (first === end) this.#idle.add(id);
      return first === end ? [] : this.#filesAt((resolver ??= new Resolver(addresses.url(user))).resolve(mention));
    });
  }

  /** A script's path can start from its page, or from a folder that is set elsewhere: `assets + "/chunks/map.js"`. */
  completionsOf(id: number): Completions {
    if (this.#idle.has(id) || this.#absolute.has(id)) return NO_COMPLETIONS;
    const written = withoutStart(this.crawl.addresses.mention(id));
    const { first, end, depth } = this.#pathsEndingIn(written);
    const relative = end - first > MOST_FOLDERS_FOR_A_QUERY ? pathOf(written) : written;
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

  /** The folders that it mentions, as a script does whose URLs end in a variable. */
  foldersOf(user: number): string[] {
    const { addresses } = this.crawl;
    let resolver: Resolver | undefined;
    return [...addresses.mentions(user)].flatMap((id) => {
      if (this.#noFolders.has(id)) return [];
      const folder = folderIn(addresses.mention(id));
      if (!folder) this.#noFolders.add(id);
      const url = folder && (resolver ??= new Resolver(addresses.url(user))).resolve(folder);
      return url ? [addressOf(url)] : [];
    });
  }

  #filesAt(url: string | null): number[] {
    if (url === null) return [];
    const lookup = lookupOf(this.crawl);
    const { captures, isLoose } = lookup.url(url);
    // A query that breaks off is finished by the script.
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

  #sortByEnding(): Ending[] {
    const { files, fragments } = this.layout;
    const paths = new Set([...files, ...fragments].map((address) => pathOf(this.crawl.addresses.text(address))));
    return Array.from(paths, (path) => ({ ending: endingOf(path.split("/")), path })).sort((a, b) =>
      a.ending < b.ending ? -1 : Number(a.ending > b.ending),
    );
  }
}

function withoutStart(mention: string): string {
  return mention.replace(/^(?:https?:)?(?:\.{0,2}\/)+/i, "");
}

function withScheme(url: string): string {
  return url.startsWith("//") ? `https:${url}` : url;
}

function endingOf(segments: readonly string[]): string {
  return `${unescape(segments.toReversed().join("/")).toLowerCase()}/`;
}

/** `tiles/`, `/img/photo_` and `https://api.example/v1` are all beginnings. A bare `text/html` is none. */
function folderIn(mention: string): string | undefined {
  if (/^[./]*$|\?/.test(mention)) return undefined;
  if (/[/_-]$/.test(mention)) return folderOf(mention);
  const isRooted = ABSOLUTE.test(mention) || mention.startsWith("/");
  const hasExtension = /(?<!\/)\/[^/]*\.[a-z]\w*$/i.test(mention);
  return isRooted && !hasExtension ? `${mention}/` : undefined;
}
