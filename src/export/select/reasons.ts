/** Why a record is kept: the ledger's word, and what it means. Where several hold, the earliest is given. */
export const KEEP_REASONS = {
  page: "Pages of the site",
  redirect: "Redirects from and to its addresses",
  asset: "What its pages load",
  document: "Its own linked documents",
  error: "Its own broken links",
  "override-in": "Brought in by an override",
  unlinked: "Files near it in time or place",
  "host-file": "robots.txt, icons and DNS of its hosts",
  original: "Originals of its revisits",
  "source-info": "The sources' warcinfo",
} as const;

export const DROP_REASONS = {
  "outside-page": "Pages outside the site",
  "outside-link": "Linked from the site, but not its own",
  unused: "Not used by the site",
  "override-out": "Kept out by an override",
  "original-out": "Revisits of what an override keeps out",
  "pages-only": "Left out by --pages-only",
  "no-source-info": "Left out by --no-source-info",
  "no-credentials": "Left out by --no-credentials",
  "outside-window": "Captured before --from or after --until",
  "crawl-log": "The crawler's logs and reports",
} as const;

export type KeepReason = keyof typeof KEEP_REASONS;
export type DropReason = keyof typeof DROP_REASONS;
export type Reason = KeepReason | DropReason;

/** Every reason to keep outranks every reason to drop. */
export const REASONS = Object.keys({ ...KEEP_REASONS, ...DROP_REASONS }) as Reason[];

export function isKept(reason: Reason): reason is KeepReason {
  return reason in KEEP_REASONS;
}

export function decisionOf(reason: Reason): "kept" | "dropped" {
  return isKept(reason) ? "kept" : "dropped";
}
