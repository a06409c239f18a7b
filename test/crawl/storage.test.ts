import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { joinIds, joinNumbers } from "../../src/crawl/part/columns.js";
import { listLength, sharedList, SharedListsBuilder, totalLength } from "../../src/crawl/part/shared-lists.js";
import { loadRecords, upTo } from "../support/crawl.js";
import { idOf, page, request } from "../support/warc.js";

function shared(lists: number[][]) {
  const builder = new SharedListsBuilder();
  for (const list of lists) builder.add(list);
  return builder.finish();
}

test("shared lists come back as they were given", () => {
  const block = fc.constantFrom(upTo(12), upTo(7).reverse(), [0, 0, 0, 0, 0, 0], [3, 4, 5]);
  const list = fc.array(fc.oneof(block, fc.array(fc.nat(15)))).map((blocks) => blocks.flat());
  const property = fc.property(fc.array(list), (lists) => {
    const stored = shared(lists);
    expect(lists.map((_, at) => [...sharedList(stored, at)])).toEqual(lists);
    expect(lists.map((_, at) => listLength(stored, at))).toEqual(lists.map(({ length }) => length));
    expect(totalLength(stored)).toBe(lists.flat().length);
  });
  fc.assert(property, { seed: 4 });
});

test("a menu that a thousand pages repeat is stored once, though each page leaves out its own entry", () => {
  const menu = upTo(200);
  const { ids } = shared(upTo(1000).map((own) => [...menu.filter((entry) => entry !== own), 5000 + own]));
  // Written out they are 200,000. Each page has one link of its own, and a few entries beside a gap are no run.
  expect(ids.length).toBeLessThan(2000);
});

test("a column holds any number exactly, at either side of each width", () => {
  const edges = [7, 8, 15, 16, 31, 32, 52].flatMap((bits) => [2 ** bits - 1, 2 ** bits]);
  for (const value of [...edges, 0, -1, -86_400_000, 0.5, Infinity])
    expect([...joinNumbers([[0], [], [value, 1]])]).toEqual([0, value, 1]);
  for (const count of [1, 128, 129, 32_768, 32_769])
    expect([...joinIds([[-1], [0]], [new Uint32Array(), Uint32Array.of(count - 1)], count)]).toEqual([-1, count - 1]);
});

test("a crawl of small files has more records and addresses than a narrow column of one file could number", async () => {
  const files = upTo(3).map((file) =>
    upTo(50).flatMap((number) => {
      const url = `http://site.example/${number}/${file}`;
      const answer = page(url, url, [`/${number}/${(file + 1) % 3}`]);
      return [answer, request(url, { "WARC-Concurrent-To": idOf(answer) })];
    }),
  );
  const { crawl, titleOf, linksOf } = await loadRecords(...files);
  expect([crawl.records.url(299), ...crawl.records.capture(299)]).toEqual(["http://site.example/49/2", 298, 299]);
  expect(titleOf("http://site.example/9/2")).toBe("http://site.example/9/2");
  expect(linksOf("http://site.example/9/2")).toEqual(["http://site.example/9/0"]);
});
