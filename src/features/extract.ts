import { UsageError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import { MAX_URL_LENGTH } from "../url/address.js";
import { toUtf8 } from "./decode.js";
import type { PageContext } from "./groups/reader.js";
import { READERS } from "./groups/readers.js";
import type { SelectorReader } from "./groups/selectors.js";
import { MAX_TITLE_LENGTH } from "./limits.js";
import { readMarkup } from "./markup/pass.js";
import { Source } from "./markup/source.js";
import { Outline } from "./outline.js";
import { type CustomGroup, type Extraction, GROUPS, type PageFeatures, type PageWarn } from "./page.js";
import { Resolver } from "./resolve.js";
import { Tally } from "./tally.js";
import { createTermCounter } from "./words/terms.js";

export type Extractor = (url: string, body: Buffer, charset: string | undefined, warn: PageWarn) => PageFeatures;

/** Makes the function that reads a page. Bad options are refused here, and a bad page is never more than a warning. */
export async function createExtractor(
  extraction: Extraction,
  custom: ReadonlyMap<string, CustomGroup> = new Map(),
): Promise<Extractor> {
  const wanted = new Set(extraction.groups);
  const selectors = Object.entries(extraction.selectors ?? {});
  checkGroupNames(wanted, [...selectors.map(([name]) => name), ...custom.keys()]);

  const countTerms = createTermCounter(extraction.language ?? "en", extraction.stem ?? false);
  const readers = READERS.filter((reader) => reader.groups.some((name) => wanted.has(name)));
  const readSelectors = await selectorReaderFor(selectors.filter(([name]) => wanted.has(name)));
  const functions = [...custom].filter(([name]) => wanted.has(name));

  return (url, body, charset, warn) => {
    const { bytes, encoding } = toUtf8(body, charset, warn);
    const source = new Source(bytes);
    const resolver = new Resolver(url, encoding);
    const outline = new Outline(resolver);
    const groups = new Map([...wanted].map((name) => [name, new Tally()]));
    const page: PageContext = {
      url,
      title: () => outline.title,
      resolve: (reference) => resolver.resolve(reference),
      group: (name) => groups.get(name),
      countTerms,
    };

    readMarkup(source, [outline, ...readers.map((reader) => reader.listen(page))]);
    let text: string | undefined;
    const html = (): string => (text ??= source.text(0, source.length));
    // If it opens with no tag, it may be a script or a stylesheet that was sent as HTML.
    if (!opensWithTag(source)) outline.mentions.search(html());
    readSelectors?.(html(), page, warn);
    for (const [name, tokensOf] of functions) {
      for (const token of checkedTokens(name, tokensOf({ url, html: html() }))) page.group(name)?.add(token);
    }

    warnOfLimits(resolver, outline, groups, warn);
    return {
      title: outline.title,
      links: outline.links.urls(),
      assets: outline.assets.urls(),
      mentions: outline.mentions.list(),
      refresh: outline.refresh,
      groups: new Map([...groups].map(([name, tally]) => [name, tally.counts])),
    };
  };
}

function opensWithTag(source: Source): boolean {
  const first = source.bytes.indexOf("<");
  return first >= 0 && source.text(0, first).trim() === "";
}

function checkGroupNames(wanted: ReadonlySet<string>, own: readonly string[]): void {
  const known = new Set(READERS.flatMap((reader) => reader.groups));
  for (const name of own) {
    if (known.has(name)) throw new UsageError(`There is a feature group "${name}" already. Give yours another name.`);
    known.add(name);
  }
  for (const name of wanted) {
    if (known.has(name)) continue;
    throw new UsageError(`There is no feature group "${name}". Choose from ${[...GROUPS, ...own].join(", ")}.`);
  }
}

/** A string is iterable too, and would be counted letter by letter. */
function checkedTokens(group: string, answer: unknown): string[] {
  if (typeof answer === "object" && answer !== null && Symbol.iterator in answer) {
    const tokens = Array.from(answer as Iterable<unknown>);
    if (tokens.every((token) => typeof token === "string")) return tokens;
  }
  throw new UsageError(`The group "${group}" must return a list of strings for every page, and cannot be async.`);
}

async function selectorReaderFor(selectors: [string, string][]): Promise<SelectorReader | undefined> {
  if (selectors.length === 0) return undefined;
  const { createSelectorReader } = await import("./groups/selectors.js");
  return createSelectorReader(selectors);
}

function warnOfLimits(resolver: Resolver, outline: Outline, groups: Map<string, Tally>, warn: PageWarn): void {
  if (resolver.metLongUrl) {
    warn("url-too-long", `A link or asset of over ${counted(MAX_URL_LENGTH, "character")} was left out.`);
  }
  if (outline.titleWasCut) {
    warn("title-too-long", `The title was cut off after ${counted(MAX_TITLE_LENGTH, "character")}.`);
  }
  const lists = [
    ["links", outline.links.tally],
    ["assets", outline.assets.tally],
    ["mentions", outline.mentions.tally],
    ...groups,
  ] as const;
  for (const [name, { overflowed, counts }] of lists) {
    if (!overflowed) continue;
    warn(
      "too-many-tokens",
      `The page's list of ${name} was cut off after ${counted(counts.size, "entry", "entries")}.`,
      groups.has(name) ? name : undefined,
    );
  }
}
