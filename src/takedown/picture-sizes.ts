// A photograph is often in an archive many times: once for each width of screen, and as a thumbnail.
import type { Crawl } from "../crawl/crawl.js";
import { lookupOf } from "../crawl/lookup.js";
import { readMarkup } from "../features/markup/read-markup.js";
import type { Tag } from "../features/markup/tag.js";
import { Resolver } from "../features/resolve.js";
import { srcsetReferences } from "../features/url-syntaxes.js";
import { addTo, groupBy } from "../run/collections.js";
import { pathOf } from "../url/address.js";
import { contentsOf } from "./content.js";

/** What publishing systems add to a picture's path for another size, and what to put in its place. */
const SIZE_PATTERNS: [pattern: RegExp, replacement: string][] = [
  // MediaWiki: /images/thumb/a/ab/Lab.png/300px-Lab.png
  [/\/thumb(\/\w\/\w\w\/[^/]+)\/[^/]+$/, "$1"],
  // Drupal: /files/styles/large/public/lab.png
  [/\/styles\/[^/]+\/public\//, "/"],
  // An optimiser's lab.png.webp
  [/(\.\w+)\.(?:webp|avif)$/, "$1"],
  // WordPress's lab-300x175.png and lab-scaled.png, and the common lab@2x.png, lab-480w.png and lab_thumb.png
  [/(?:[-_.](?:\d{2,5}x\d{2,5}|\d{2,5}w|scaled|rotated|thumb(?:nail)?)|@\dx){1,4}(?=\.\w+$)/i, ""],
];

/**
 * A query parameter that chooses a size. `h=300` is one, and `h=9f3c` is not. Drupal's `itok` and DokuWiki's `tok` are
 * signatures of a size.
 */
const SIZE_PARAMETER =
  /^(?:(?:w|h|width|height|resize|quality|dpr|ssl)=\d{1,4}(?:(?:[.,x]|%2C)\d{1,4})?$|(?:fit|crop|itok)=|tok=\w{6}$)/i;

/** What a page shows until a script has loaded the picture. */
const PLACEHOLDER = /(?:blank|placeholder|spacer|pixel|loading|lazy|transparent|dummy|1x1)[^/]*$/i;

/**
 * Makes a function that gives a picture's other sizes: those whose address differs only by a size, as lab-300x175.png
 * does from lab.png, and those that share a `srcset` or a `<picture>` with it on one of `pages`.
 */
export async function sizeFinder(
  crawl: Crawl,
  pictures: Iterable<number>,
  pages: readonly number[],
  signal: AbortSignal,
): Promise<(picture: number) => number[]> {
  const { addresses, records } = crawl;
  const byOriginal = groupBy(pictures, (picture) => withoutSize(addresses.text(picture)));
  const sets = new Map<number, number[][]>();
  const seen = new Set<string>();
  const captures = pages.flatMap((page) =>
    [...addresses.records(page)].filter((each) => records.kind(each) === "page"),
  );
  for await (const [record, { text }] of contentsOf(crawl, captures, signal)) {
    for (const urls of sourceSets(text?.toString() ?? "", new Resolver(records.url(record)))) {
      const matches = urls.map((url) => lookupOf(crawl).url(url)).filter(({ isLoose }) => !isLoose);
      const set = matches.flatMap((match) => match.captures).map((capture) => addresses.landing(capture));
      const key = set.join();
      if (seen.has(key)) continue;
      seen.add(key);
      for (const picture of set) addTo(sets, picture, set);
    }
  }
  return (picture) =>
    [picture, ...(sets.get(picture)?.flat() ?? [])]
      .flatMap((each) => [each, ...(byOriginal.get(withoutSize(addresses.text(each))) ?? [])])
      .filter((size) => size !== picture && isPicture(crawl, size));
}

export function isPicture({ addresses, records }: Crawl, address: number): boolean {
  return addresses.records(address).some((record) => records.mime(record).startsWith("image/"));
}

function withoutSize(address: string): string {
  const path = pathOf(address);
  const query = address
    .slice(path.length + 1)
    .split("&")
    .filter((parameter) => !SIZE_PARAMETER.test(parameter));
  return `${SIZE_PATTERNS.reduce((plain, [pattern, replacement]) => plain.replace(pattern, replacement), path)}?${query.join("&")}`;
}

/** For each picture of a page that has several sources, their URLs. */
function sourceSets(html: string, resolver: Resolver): string[][] {
  const sets: string[][] = [];
  let inPicture = false;
  readMarkup(html, [
    {
      open(tag) {
        const base = tag.name === "base" ? tag.attribute("href") : undefined;
        if (base !== undefined) resolver.setBase(base);
        if (tag.name === "picture" || (tag.name === "img" && !inPicture)) sets.push([]);
        inPicture ||= tag.name === "picture";
        if (tag.name !== "img" && !(tag.name === "source" && inPicture)) return;
        for (const source of sourcesOf(tag)) sets[sets.length - 1].push(resolver.resolve(source) ?? "");
      },
      close(name) {
        if (name === "picture") inPicture = false;
      },
    },
  ]);
  return sets.map((set) => set.filter(Boolean)).filter((set) => set.length > 1);
}

/** Where a script loads the picture late, `src` is a placeholder that all pictures share. */
function sourcesOf(tag: Tag): string[] {
  const [prefix = ""] = ["data-", "data-lazy-"].filter(
    (each) => tag.attribute(`${each}srcset`) ?? tag.attribute(`${each}src`),
  );
  return [
    ...srcsetReferences(tag.attribute(`${prefix}srcset`) ?? ""),
    ...[tag.attribute(`${prefix}src`) ?? []].flat().filter((source) => !PLACEHOLDER.test(source)),
  ];
}
