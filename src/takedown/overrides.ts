// A takedown by `out` overrides, in `filter`.
import { NONE, type Crawl } from "../crawl/crawl.js";
import { remainderOf } from "../export/select/needs.js";
import { selectSite, type Selection, type SelectOptions } from "../export/select/selection.js";
import type { Run } from "../run/run.js";
import { counted } from "../run/wording.js";
import { copiesLeft, warnOfCopies, type Copy } from "./leftovers.js";
import { Takedown } from "./takedown.js";

/**
 * Returns a site's selection without the variants of what its overrides take down, such as a page's print view, and the
 * copies that it still has.
 */
export async function completeTakedowns(
  crawl: Crawl,
  selection: Selection,
  options: SelectOptions & { jobs?: number | undefined },
  run: Run,
): Promise<{ selection: Selection; copies: Copy[] }> {
  const { addresses } = crawl;
  const { site, kept, takenDown } = selection;
  const remainder = remainderOf(crawl, site, selection);
  const takedown = new Takedown(crawl, {
    ...remainder,
    records: [...kept.keys()].sort((a, b) => a - b),
    isProtected: (address, of) => site.overrides.spares(addresses.url(address), addresses.url(of)),
  });
  const copies = copiesLeft(takedown, await takedown.takeOut(takenDown, options.jobs, run));
  const seed = site.seed.url;
  warnOfCopies(copies, `They are in the archive of ${seed}: override them as out too.`, (warning) =>
    run.warn({ ...warning, seed }),
  );

  // The selection has its own rule for revisits.
  const alsoOut = [...remainder.addresses].filter(
    (address) => (takedown.addresses.get(address)?.reason ?? "revisit") !== "revisit",
  );
  const pages = alsoOut.filter((address) => selection.reasons.get(address) === "page");
  if (pages.length > 0) {
    const [url, of] = [pages[0], takedown.addresses.get(pages[0])?.of ?? NONE].map((address) => addresses.url(address));
    const message = `For ${seed}, the overrides also take out ${counted(pages.length, "page")}, such as ${url}, which is ${of} in another form. An \`in\` override keeps one.`;
    run.warn({ code: "alternate-taken-down", message, seed });
  }
  return { selection: alsoOut.length > 0 ? selectSite(crawl, site, options, new Set(alsoOut)) : selection, copies };
}
