import type { ArchiveRecord } from "../../../archive/record.js";
import type { RecordedSeed } from "../../crawl.js";
import { blockFields } from "./fields.js";
import { wgetSeeds } from "./wget.js";

/** What a crawler wrote down about its own work. */
export interface CrawlerNotes {
  seeds?: RecordedSeed[];
  /** URLs that the page loaded. */
  assets?: string[];
  /** URLs that are assets unless they are pages. */
  doubtfulAssets?: string[];
  holdsArguments?: boolean;
}

/** A filtered archive names its seeds. They overrule those in the records that it carries over. */
export const STATED_SEED = "named as a seed in the warcinfo record";

const ARGUMENT_FIELDS = ["wget-arguments", "wpull-arguments", "wpull-argv"];

export function crawlerNotes(record: ArchiveRecord): CrawlerNotes {
  if (record.type === "warcinfo") return warcinfoNotes(record);
  if (record.url.startsWith("urn:pageinfo:")) return { assets: pageInfoAssets(record.block) };
  if (record.url.startsWith("metadata:")) return { holdsArguments: record.url.endsWith("/wget_arguments.txt") };
  return record.type === "metadata" && record.url ? heritrixNotes(record) : {};
}

/** Browsertrix stores what it knows of a page under `urn:pageinfo:URL`, `urn:view:URL`, `urn:text:URL` and the like. */
export function describedPage(url: string): string | undefined {
  return /^urn:[\w-]+:(https?:\/\/.+)/i.exec(url)?.[1];
}

function warcinfoNotes({ block, place }: ArchiveRecord): CrawlerNotes {
  const fields = blockFields(block);
  const opensFile = place.offset === 0 && place.skip === 0;
  return {
    holdsArguments: fields.some(([name]) => ARGUMENT_FIELDS.includes(name)),
    seeds: fields.flatMap(([name, value]) => {
      if (name === "seed" && opensFile && URL.canParse(value)) return [{ url: value, evidence: STATED_SEED }];
      if (name !== "wget-arguments") return [];
      return wgetSeeds(value).map((url) => ({ url, evidence: "on wget's command line, in the warcinfo record" }));
    }),
  };
}

function heritrixNotes({ block, url }: ArchiveRecord): CrawlerNotes {
  const fields = blockFields(block);
  // What a seed redirects to is marked as a seed too, but was reached `via` it.
  const isSeed = fields.some(([name]) => name === "seed") && !fields.some(([name, value]) => name === "via" && value);
  const embeds = fields
    .flatMap(([name, value]) => (name === "outlink" ? [value.split(" ")] : []))
    .filter((outlink) => outlink[1] === "E");
  // Heritrix can call any <link> an embed, even rel="next".
  const isLinkTag = (outlink: string[]): boolean => outlink.at(2)?.startsWith("link") === true;
  return {
    seeds: isSeed ? [{ url, evidence: "marked as a seed in Heritrix's metadata record" }] : [],
    assets: embeds.filter((outlink) => !isLinkTag(outlink)).map(([target]) => target),
    doubtfulAssets: embeds.filter(isLinkTag).map(([target]) => target),
  };
}

function pageInfoAssets(block: Buffer): string[] {
  const urls = parseObject(block.toString())?.urls;
  return typeof urls === "object" && urls !== null ? Object.keys(urls).filter((url) => /^https?:/i.test(url)) : [];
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
