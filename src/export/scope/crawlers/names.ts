export const CRAWLER_NAMES = ["heritrix", "browsertrix", "wget"] as const;

export type CrawlerName = (typeof CRAWLER_NAMES)[number];
