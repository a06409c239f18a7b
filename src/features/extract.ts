// features/ reads one page: from its bytes and URL to its title, links, assets, mentions and feature groups.
//   extract.ts, page.ts   The function that reads a page, and what it returns.
//   decode.ts             The page's charset.
//   markup/               One pass over its HTML, which all that follows listens to.
//   title-and-links.ts    What is read from every page, with the help of:
//     assets.ts           which attributes make a browser load something;
//     mentions.ts         what looks like a URL in scripts and other text;
//     url-syntaxes.ts     the URLs in CSS, `srcset` and a refresh;
//     resolve.ts          references made absolute, with plain-url.ts as its fast path.
//   groups/               The feature groups, which are read on request. words.ts splits their text.
//   lists.ts              Where links and tokens are gathered, within limits.
//   references.ts         What stylesheets, scripts and HTTP headers refer to.
//   detach.ts             Keeps a string from holding its whole page in memory.
//
// Most of the time of a scan is spent here, which is why the inner loops work on bytes and avoid making strings.
import { UsageError } from "../run/errors.js";
import { counted } from "../run/wording.js";
import { MAX_URL_LENGTH } from "../url/address.js";
import { toUtf8 } from "./decode.js";
import { PAPER_READERS } from "./groups/paper.js";
import { passagesReader } from "./groups/passages.js";
import type { GroupReader, PageContext } from "./groups/reader.js";
import type { SelectorReader } from "./groups/selectors.js";
import { SIGN_READERS } from "./groups/signs.js";
import { TokenCounter } from "./lists.js";
import { PageBytes } from "./markup/page-bytes.js";
import { readMarkup } from "./markup/read-markup.js";
import { PAPER_GROUPS, type CustomGroup, type Extraction, type PageFeatures, type PageWarn } from "./page.js";
import { Resolver } from "./resolve.js";
import { MAX_TITLE_LENGTH, TitleAndLinks } from "./title-and-links.js";
import { createWordCounter } from "./words.js";

/** The readers of every built-in group. Give a new group a space in its name, which no user's own group can have. */
export const READERS: readonly GroupReader[] = [...PAPER_READERS, passagesReader, ...SIGN_READERS];

type Extractor = (url: string, body: Buffer, charset: string | undefined, warn: PageWarn) => PageFeatures;

/** Makes the function that reads a page. Bad options are refused here, and a bad page is never more than a warning. */
export async function createExtractor(
  extraction: Extraction,
  custom: ReadonlyMap<string, CustomGroup> = new Map(),
): Promise<Extractor> {
  const wanted = new Set(extraction.groups);
  const selectors = Object.entries(extraction.selectors ?? {});
  checkGroupNames(wanted, [...selectors.map(([name]) => name), ...custom.keys()]);

  const countWords = createWordCounter(extraction.language ?? "en", extraction.stem ?? false);
  const readers = READERS.filter((reader) => reader.groups.some((name) => wanted.has(name)));
  const readSelectors = await selectorReaderFor(selectors.filter(([name]) => wanted.has(name)));
  const customGroups = [...custom].filter(([name]) => wanted.has(name));

  return (url, body, charset, warn) => {
    const { bytes, encoding } = toUtf8(body, charset, warn);
    const pageBytes = new PageBytes(bytes);
    const resolver = new Resolver(url, encoding);
    const basics = new TitleAndLinks(resolver);
    const groups = new Map([...wanted].map((name) => [name, new TokenCounter()]));
    const page: PageContext = {
      url,
      title: () => basics.title,
      resolve: (reference) => resolver.resolve(reference),
      group: (name) => groups.get(name),
      countWords,
    };

    readMarkup(pageBytes, [basics, ...readers.map((reader) => reader.listen(page))]);
    let text: string | undefined;
    const html = (): string => (text ??= pageBytes.text(0, pageBytes.length));
    // If it opens with no tag, it may be a script or a stylesheet that was sent as HTML.
    if (!opensWithTag(pageBytes)) basics.mentions.search(html());
    readSelectors?.(html(), page, warn);
    for (const [name, tokensOf] of customGroups) {
      for (const token of checkedTokens(name, tokensOf({ url, html: html() }))) page.group(name)?.add(token);
    }

    warnOfLimits(resolver, basics, groups, warn);
    return {
      title: basics.title,
      links: basics.links.urls(),
      assets: basics.assets.urls(),
      mentions: basics.mentions.list(),
      refresh: basics.refresh,
      groups: new Map([...groups].map(([name, counter]) => [name, counter.counts])),
    };
  };
}

function opensWithTag(pageBytes: PageBytes): boolean {
  const first = pageBytes.bytes.indexOf("<");
  return first >= 0 && pageBytes.text(0, first).trim() === "";
}

function checkGroupNames(wanted: ReadonlySet<string>, userGroups: readonly string[]): void {
  const known = new Set(READERS.flatMap((reader) => reader.groups));
  for (const name of userGroups) {
    if (known.has(name)) throw new UsageError(`There is a feature group "${name}" already. Give yours another name.`);
    known.add(name);
  }
  for (const name of wanted) {
    if (known.has(name)) continue;
    throw new UsageError(
      `There is no feature group "${name}". Choose from ${[...PAPER_GROUPS, ...userGroups].join(", ")}.`,
    );
  }
}

/** Checks what a user's function returned. A string is iterable too, and would be counted letter by letter. */
function checkedTokens(group: string, answer: unknown): string[] {
  if (typeof answer === "object" && answer !== null && Symbol.iterator in answer) {
    const tokens = Array.from(answer as Iterable<unknown>);
    if (tokens.every((token) => typeof token === "string")) return tokens;
  }
  throw new UsageError(`The group "${group}" must return a list of strings for every page, and cannot be async.`);
}

/** cheerio is slow to load, so it is imported only if there are selectors. */
async function selectorReaderFor(selectors: [string, string][]): Promise<SelectorReader | undefined> {
  if (selectors.length === 0) return undefined;
  const { createSelectorReader } = await import("./groups/selectors.js");
  return createSelectorReader(selectors);
}

function warnOfLimits(
  resolver: Resolver,
  basics: TitleAndLinks,
  groups: Map<string, TokenCounter>,
  warn: PageWarn,
): void {
  if (resolver.hasRefusedLongUrl) {
    warn("url-too-long", `A link or asset of over ${counted(MAX_URL_LENGTH, "character")} was left out.`);
  }
  if (basics.titleWasCut) {
    warn("title-too-long", `The title was cut off after ${counted(MAX_TITLE_LENGTH, "character")}.`);
  }
  const lists = [
    ["links", basics.links.counter],
    ["assets", basics.assets.counter],
    ["mentions", basics.mentions.counter],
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
