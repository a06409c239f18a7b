import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { bubblesOf } from "../../src/report/browser/boundary/map/bubbles.js";
import { layOutMap } from "../../src/report/browser/boundary/map/layout.js";
import { RowTable } from "../../src/report/browser/boundary/row-table.js";
import { FolderTree } from "../../src/report/browser/folders.js";

function inventoryOf(pages: [url: string, title?: string][]) {
  const [urls, titles] = [pages.map(([url]) => url), pages.map(([, title]) => title ?? "")];
  return new RowTable({ rows: { urls, titles, bytes: [], pageCount: pages.length } });
}

function several(count: number, page: (number: number) => [string, string?]) {
  return Array.from({ length: count }, (_, number) => page(number));
}

function bubbles(pages: [string, string?][], most = 10) {
  const table = inventoryOf(pages);
  return bubblesOf(table.all, table, "u.example/", most).map(({ name, pages }) => [name, pages.length]);
}

test("bubbles are the seed's host's folders, and whole other hosts", () => {
  expect(
    bubbles([
      ...several(9, (n) => [`http://u.example/chem/${n}`]),
      ...several(7, (n) => [`http://www.far.example/${n % 2}/${n}`]),
      ...several(5, (n) => [`http://u.example/maths/${n}`]),
      ...several(3, (n) => [`http://u.example/${n}`]),
      ["http://alone.example/"],
    ]),
  ).toEqual([
    ["/chem/", 9],
    ["www.far.example", 7],
    ["/maths/", 5],
    ["rest of u.example", 3],
    ["other hosts", 1],
  ]);
});

test("the seed's host stands apart from other hosts, however few its pages", () => {
  const pages = several(6, (n) => [`http://h${n % 3}.example/${n}`]);
  expect(bubbles([...pages, ["http://u.example/"]], 2)).toEqual([
    ["other hosts", 6],
    ["u.example", 1],
  ]);
});

test("where addresses say nothing, titles divide the pages", () => {
  expect(
    bubbles([
      ...several(8, (n) => [`http://u.example/?id=1${n}`, `Page ${n} | History | University`]),
      ...several(6, (n) => [`http://u.example/?id=2${n}`, `Item ${n} | Library | University`]),
    ]),
  ).toEqual([
    ["“History”", 8],
    ["“Library”", 6],
  ]);
});

test("every page is on one bubble, and there are no more than asked for", () => {
  const step = fc.constantFrom("a/", "b/", "c", "?d/");
  const url = fc.tuple(fc.constantFrom("http://u.example/", "http://v.example/", "urn:"), fc.array(step));
  const pages = fc.array(
    fc.tuple(
      url.map((parts) => parts.flat().join("")),
      fc.constantFrom("", "A - B", "C - B"),
    ),
    { size: "medium" },
  );
  fc.assert(
    fc.property(pages, fc.integer({ min: 1, max: 12 }), (pages, most) => {
      const table = inventoryOf(pages);
      const found = bubblesOf(table.all, table, "u.example/", most);
      expect(found.length).toBeLessThanOrEqual(most);
      expect(found.flatMap(({ pages }) => pages).sort((a, b) => a - b)).toEqual(table.all);
    }),
    { seed: 1 },
  );
});

test("the ring holds the site and nothing else, and every bubble is on the map", () => {
  const bubble = fc.integer({ min: 1, max: 3000 }).map((size) => ({ name: "/a/folder/", pages: Array(size) }));
  const inside = fc.array(bubble, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(inside, fc.array(bubble, { maxLength: 5 }), fc.constantFrom(340, 820), (inside, outside, width) => {
      const layout = layOutMap(inside, outside, { width, height: 440 });
      const fromCentre = ({ x, y }: { x: number; y: number }) => Math.hypot(x - layout.ring.x, y - layout.ring.y);
      expect(layout.outside).toHaveLength(outside.length);
      for (const placed of layout.inside) expect(fromCentre(placed) + placed.r).toBeLessThan(layout.ring.r);
      for (const placed of layout.outside) expect(fromCentre(placed) - placed.r).toBeGreaterThan(layout.ring.r);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("the tree joins a chain of lone folders, ignores slashes in a query, and leads with the seed's branch", () => {
  const table = inventoryOf([
    ["http://big.example/a/b/c/1"],
    ["http://big.example/a/b/c/2"],
    ["http://big.example/a/b/c/d/3"],
    ["http://u.example/?to=/x/y/"],
    ["http://u.example/chem/index.html"],
  ]);
  const rows = new FolderTree(table.all, table.addresses, "u.example/chem/").rows(() => true);
  expect(rows.map(({ depth, name, pages }) => [depth, name, pages.length])).toEqual([
    [0, "u.example/", 2],
    [1, "chem/", 1],
    [0, "big.example/a/b/c/", 3],
    [1, "d/", 1],
  ]);
});
