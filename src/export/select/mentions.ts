import { unescape } from "node:querystring";
import { NONE, type Crawl } from "../../crawl/crawl.js";
import { lookupOf } from "../../crawl/lookup.js";
import { Resolver } from "../../features/resolve.js";
import { addTo, entryOf, firstWhere } from "../../run/collections.js";
import { addressOf } from "../../url/address.js";
import { folderOf, pathOf } from "../../url/folders.js";
import type { Layout } from "./layout.js";

/** By the folder that a path may start from, the files that it would then name. */
export type Completions = ReadonlyMap<string, readonly number[]>;

const ABSOLUTE = /^(?:https?:)?\/\//i;
const NO_COMPLETIONS: Completions = new Map();

/** Finds the captured files that scripts and other texts mention. A mentioned page is a link, and is never given. */
export class MentionedFiles {
  readonly #absolute = new Map<number, readonly number[]>();
  readonly #completions = new Map<number, Completions>();
  /** The files' paths by their segments from the last to the first, sorted, so that those with one ending are a run. */
  #byEnding: { ending: string; path: string }[] | undefined;

  constructor(
    private readonly crawl: Crawl,
    private readonly layout: Layout,
  ) {}

  /** The files that its mentions name when they are resolved against its own URL. */
  namedBy(user: number): number[] {
    const { addresses } = this.crawl;
    let resolver: Resolver | undefined;
    return [...addresses.mentions(user)].flatMap((id) => {
      if (this.#absolute.has(id)) return this.#absolute.get(id) ?? [];
      if (this.#completions.get(id)?.size === 0) return [];
      const mention = addresses.mention(id);
      if (ABSOLUTE.test(mention)) return entryOf(this.#absolute, id, () => this.#filesAt(withScheme(mention)));
      if (this.completionsOf(id).size === 0) return [];
      return this.#filesAt((resolver ??= new Resolver(addresses.url(user))).resolve(mention));
    });
  }

  /** A script's path can start from its page, or from a folder that is set elsewhere: `assets + "/chunks/map.js"`. */
  completionsOf(id: number): Completions {
    if (this.#absolute.has(id)) return NO_COMPLETIONS;
    return entryOf(this.#completions, id, () => this.#complete(this.crawl.addresses.mention(id)));
  }

  /** The folders that it mentions, as a script does whose URLs end in a variable. */
  foldersOf(user: number): string[] {
    const { addresses } = this.crawl;
    let resolver: Resolver | undefined;
    return Array.from(addresses.mentions(user), (id) => addresses.mention(id)).flatMap((mention) => {
      const folder = folderIn(mention);
      const url = folder && (resolver ??= new Resolver(addresses.url(user))).resolve(folder);
      return url ? [addressOf(url)] : [];
    });
  }

  #filesAt(url: string | null): number[] {
    if (url === null) return [];
    const lookup = lookupOf(this.crawl);
    const { captures, isLoose } = lookup.url(url);
    return isLoose ? [] : captures.filter((file) => this.crawl.addresses.page(lookup.landing(file)) === NONE);
  }

  #complete(mention: string): Completions {
    if (ABSOLUTE.test(mention)) return NO_COMPLETIONS;
    const relative = mention.replace(/^(?:\.{0,2}\/)+/, "");
    const segments = pathOf(addressOf(`http://host/${relative}`))
      .split("/")
      .slice(1);
    if (segments.join("") === "" && !relative.includes("?")) return NO_COMPLETIONS;
    const ending = endingOf(segments);
    const paths = (this.#byEnding ??= this.#sortByEnding());
    const completions = new Map<string, number[]>();
    for (let at = firstWhere(0, paths.length, (place) => paths[place].ending >= ending); at < paths.length; at++) {
      if (!paths[at].ending.startsWith(ending)) break;
      const folder = `${paths[at].path.split("/").slice(0, -segments.length).join("/")}/`;
      for (const file of this.#filesAt(`http://${folder}${relative}`)) addTo(completions, folder, file);
    }
    return completions.size > 0 ? completions : NO_COMPLETIONS;
  }

  #sortByEnding(): { ending: string; path: string }[] {
    const paths = new Set(this.layout.files.map((file) => pathOf(this.crawl.addresses.text(file))));
    return Array.from(paths, (path) => ({ ending: endingOf(path.split("/")), path })).sort((a, b) =>
      a.ending < b.ending ? -1 : Number(a.ending > b.ending),
    );
  }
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
