import { expect, test } from "@jest/globals";
import { detectWith, HOST, SEED } from "./site.js";

test("a table scores only its own pages, and reports the rest", async () => {
  const rows = ["/chem/index.html,in", "/chem/cal/1,out", "/phys/,in", "/phys/x,out", "/gone,in"];
  const { sites, warnings } = await detectWith("labels", `url,label\n${rows.map((row) => HOST + row).join("\n")}`);
  expect(sites[0].scores).toMatchObject({ accuracy: 0.5, precision: 0.5, recall: 0.5 });
  expect(warnings).toEqual([
    expect.stringMatching(/^unlabelled-pages: .* 3 pages with no label/),
    expect.stringMatching(/^unmatched-labels: .* 1 label, such as line 6/),
  ]);
});

test("in a plain list, every other page is out", async () => {
  const { sites, warnings } = await detectWith("labels", `${SEED}\n${SEED}a,b\n`);
  expect(sites[0].scores).toMatchObject({ accuracy: 4 / 7, precision: 2 / 5, recall: 1 });
  expect(warnings).toEqual([]);
});

test("a table with no labels is read as a plain list, with a warning", async () => {
  const { sites, warnings } = await detectWith("labels", `url,status\n${SEED},keep\n`);
  expect(sites[0].scores).toMatchObject({ precision: 1 / 5, recall: 1 });
  expect(warnings).toEqual([expect.stringMatching(/^no-label-column/)]);
});

test("a label finds its page through a redirect, and with its accent stored apart", async () => {
  const { sites, warnings } = await detectWith("labels", `${HOST}/chemistry\n${SEED}cafe\u0301\n`);
  expect(sites[0].scores).toMatchObject({ precision: 2 / 5, recall: 1 });
  expect(warnings).toEqual([]);
});

test("the seed column gives each seed its own labels, under any name that leads to the seed", async () => {
  const rows = [`${SEED},in,${HOST}/chemistry`, `${SEED},out,${HOST}/phys/`, `${HOST}/phys/x,in,`];
  const { sites } = await detectWith("labels", `url,label,seed\n${rows.join("\n")}`, {
    seeds: [SEED, `${HOST}/phys/`],
  });
  expect(sites.map(({ scores }) => scores?.accuracy)).toEqual([0.5, 1]);
});
