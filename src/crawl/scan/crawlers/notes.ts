// What Heritrix, Browsertrix, Brozzler, Scoop and wget record about their own work. wget.ts reads wget's command line,
// and wacz.ts the page lists and manifest of a WACZ.
import { field, withoutBrackets, type ArchiveRecord } from "../../../archive/record.js";
import { mentionsIn } from "../../../features/mentions.js";
import type { RecordedSeed } from "../../crawl.js";
import { argumentsHoldCredentials } from "../credentials.js";
import { wgetSeeds } from "./wget.js";

export interface CrawlerNotes {
  seeds?: RecordedSeed[];
  /** The URL of the page that the record is about, such as the page in a screenshot. */
  subject?: string | undefined;
  /** The URL on which the crawler found this one. */
  via?: string | undefined;
  /** What a page loaded, what it links to, and what the crawler could not tell to be one or the other. */
  references?: { assets?: string[]; links?: string[]; guesses?: string[] } | undefined;
  /** Its command line has a password or the like. */
  holdsCredentials?: boolean;
}

/** A filtered archive names its seeds. They overrule those in the records that it carries over. */
export const STATED_SEED = "named as a seed in the warcinfo record";

/** Heritrix also marks what a seed redirects to. */
export const HERITRIX_SEED = "marked as a seed in Heritrix's metadata record";

/** Heritrix's letters for a redirect, a prerequisite such as robots.txt, and a sitemap's entry. No page loads those. */
const IGNORED_HOPS = ["R", "P", "M"];

const ARGUMENT_FIELDS = ["wget-arguments", "wpull-arguments", "wpull-argv"];

export function crawlerNotes(record: ArchiveRecord): CrawlerNotes {
  if (record.type === "warcinfo") return warcinfoNotes(record);
  if (record.url.startsWith("metadata:")) {
    const isCommandLine = record.url.endsWith("/wget_arguments.txt");
    return { holdsCredentials: isCommandLine && argumentsHoldCredentials(record.block.toString()) };
  }
  const subject = subjectOf(record);
  if (subject) return { subject, references: pageReferences(record) };
  return record.type === "metadata" && record.url ? heritrixNotes(record) : {};
}

/**
 * Browsertrix stores what it knows of a page under `urn:pageinfo:URL`, `urn:view:URL` and the like, and Brozzler under
 * `screenshot:URL` and `youtube-dl:00001:URL`. Scoop's attachments have `file:` URLs, and refer to their page.
 */
function subjectOf(record: ArchiveRecord): string | undefined {
  const isAttachment = record.type === "response" && record.url.startsWith("file:");
  if (isAttachment) return withoutBrackets(field(record, "warc-refers-to-target-uri") ?? "");
  return /^(?:[\w-]+:){1,2}(https?:\/\/.+)/i.exec(record.url)?.[1];
}

function pageReferences({ url, block }: ArchiveRecord): CrawlerNotes["references"] {
  const onWeb = (urls: string[]): string[] => urls.filter((each) => /^https?:/i.test(each));
  // Brozzler's description of a page's videos names the files that it fetched for them.
  if (/^youtube-dl:http/.test(url)) return { guesses: onWeb(mentionsIn(block.toString()).list()) };
  const urls = url.startsWith("urn:pageinfo:") ? parseObject(block.toString())?.urls : undefined;
  return typeof urls === "object" && urls !== null ? { assets: onWeb(Object.keys(urls)) } : undefined;
}

function warcinfoNotes({ block, place }: ArchiveRecord): CrawlerNotes {
  const fields = blockFields(block);
  const opensFile = place.offset === 0 && place.skip === 0;
  return {
    holdsCredentials: fields.some(([name, value]) => ARGUMENT_FIELDS.includes(name) && argumentsHoldCredentials(value)),
    seeds: fields.flatMap(([name, value]) => {
      if (name === "seed" && opensFile && URL.canParse(value)) return [{ url: value, evidence: STATED_SEED }];
      if (name !== "wget-arguments") return [];
      return wgetSeeds(value).map((url) => ({ url, evidence: "on wget's command line, in the warcinfo record" }));
    }),
  };
}

/** Heritrix's metadata has lines such as `outlink: https://example.org/a.png E img/@src`: E for embed, L for link. */
function heritrixNotes({ block, url }: ArchiveRecord): CrawlerNotes {
  const fields = blockFields(block);
  const via = fields.find(([name, value]) => name === "via" && value)?.[1];
  const isSeed = via === undefined && fields.some(([name]) => name === "seed");
  const references = { assets: [] as string[], links: [] as string[], guesses: [] as string[] };
  for (const [name, value] of fields) {
    if (name !== "outlink") continue;
    const [target, hop, context = ""] = value.split(" ");
    // Heritrix can call any <link> an embed, even rel="next".
    if (hop === "E" && !context.startsWith("link")) references.assets.push(target);
    else if (hop === "L") references.links.push(target);
    else if (!IGNORED_HOPS.includes(hop)) references.guesses.push(target);
  }
  return { seeds: isSeed ? [{ url, evidence: HERITRIX_SEED }] : [], via, references };
}

/** The `name: value` lines of a warcinfo or metadata block, with the names in lower case. */
export function blockFields(block: Buffer): [name: string, value: string][] {
  return block
    .toString()
    .replace(/\r?\n[ \t]/g, " ")
    .split("\n")
    .flatMap((line): [string, string][] => {
      const colon = line.indexOf(":");
      return colon > 0 ? [[line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()]] : [];
    });
}

/** Undefined where the text is not a JSON object. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
