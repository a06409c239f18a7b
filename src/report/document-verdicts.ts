import { NONE, type Crawl } from "../crawl/crawl.js";
import type { Evidence } from "../export/select/claims.js";
import { dependentsOf } from "../export/select/dependents.js";
import { remainderOf } from "../export/select/needs.js";
import { Ownership } from "../export/select/ownership.js";
import { hasLostOriginal, keepsAddress, type Selection } from "../export/select/selection.js";
import { usageOf } from "../export/select/usage.js";
import type { Overrides } from "../labels/overrides.js";
import { entryOf, numbersWhere } from "../run/collections.js";
import type { DocumentVerdict } from "./data.js";
import type { Rows } from "./rows.js";

/** Each is followed by the address that the claim comes from. */
const CLAIMS: Record<Evidence, string> = {
  notes: "in the crawler's notes on",
  reference: "loaded by",
  link: "linked from",
  mention: "mentioned in",
  request: "requested by",
  time: "captured at the same time as",
  place: "lies among the site's pages and files",
};

/** Why each document that a site leads to is kept or dropped. */
export function documentVerdicts(crawl: Crawl, selection: Selection, rows: Rows): DocumentVerdict[] {
  const closeCalls = new Set(selection.closeCalls.map((file) => crawl.addresses.landing(file)));
  const keepersOf = keeperFinder(crawl, selection);
  const reached = new Set(Array.from(selection.reasons.keys(), (address) => crawl.addresses.landing(address)));
  return [...reached].flatMap((file) => {
    if (!rows.isDocument(file)) return [];
    const isKept = keepsAddress(crawl, selection, file);
    const isCloseCall = !isKept && closeCalls.has(file);
    const reason = isKept ? whyKept(crawl, selection, file) : whyDropped(crawl, selection, file, isCloseCall);
    const keptBy = isKept ? keepersOf(file)?.map((page) => rows.at(page)[0]) : undefined;
    return rows
      .at(file)
      .map((row) => ({ row, reason, ...(isCloseCall && { isCloseCall }), ...(keptBy && { keptBy }) }));
  });
}

function whyKept({ addresses }: Crawl, { reasons, claims }: Selection, file: number): string {
  let claim = claims.get(file);
  // The claim on the end of a redirect is that redirect's.
  for (const seen = new Set([file]); claim && claim.user !== NONE && addresses.landing(claim.user) === file;) {
    claim = seen.size < seen.add(claim.user).size ? claims.get(claim.user) : undefined;
  }
  if (reasons.get(file) === "override-in") return "kept by an override";
  if (!claim) return "one of the site's addresses redirects to it";
  return claim.user === NONE ? CLAIMS[claim.evidence] : `${CLAIMS[claim.evidence]} ${addresses.text(claim.user)}`;
}

function whyDropped({ addresses }: Crawl, { site }: Selection, file: number, isCloseCall: boolean): string {
  if (site.overrides.documentVerdict(addresses.url(file)) === false) return "left out by an override";
  return isCloseCall
    ? "a close call: the site links to it, but its place or its other links say that it is another's"
    : "the site links to it, but its place and its other links say that it is another's";
}

/** A site only gains files by gaining pages. So if a few of its pages would keep a file alone, any more of them do. */
function keeperFinder(crawl: Crawl, { site, reasons, claims }: Selection): (file: number) => number[] | undefined {
  const { layout } = usageOf(crawl);
  const owners = new Map<string, Ownership>();
  const isPage = (address: number): boolean => address !== NONE && reasons.get(address) === "page";
  return (file) => {
    const claim = claims.get(file);
    if (!claim || !isPage(claim.user) || claim.evidence === "time" || claim.evidence === "place") return undefined;
    if (claim.evidence !== "link") return [claim.user];
    const frontPage = crawl.addresses.find(`http://${layout.pageFolderOf(file) ?? ""}`);
    const pages = [...new Set([claim.user, crawl.pages.address(site.seed.page), frontPage])].filter(isPage);
    return entryOf(owners, pages.join(), () => new Ownership(crawl, layout, pages, [])).owns(file) ? pages : undefined;
  };
}

/** Gives the addresses that go with a site's takedowns, or would if they were brought in, though no line names them. */
export function takedownFinder(crawl: Crawl): (selection: Selection) => number[] {
  const { records, addresses } = crawl;
  const revisits = [...numbersWhere(0, records.count, (record) => records.original(record) !== NONE)];
  const repeats = new Map<Overrides, number[]>();
  return (selection) => {
    const { site, takenDown } = selection;
    const repeating = entryOf(repeats, site.overrides, () =>
      revisits.filter((record) => hasLostOriginal(crawl, site, record)).map((record) => records.address(record)),
    );
    const used =
      takenDown.size > 0 ? dependentsOf(crawl, takenDown, remainderOf(crawl, site, selection)).only.keys() : [];
    return [...repeating, ...takenDown, ...used].filter(
      (address) => !keepsAddress(crawl, selection, address) && !site.overrides.takedownOf(addresses.url(address)),
    );
  };
}
