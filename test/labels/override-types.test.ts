import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { remove } from "../../src/index.js";
import { carve, file, image, SEED, stylesheet } from "../support/carve.js";
import { scratchFile, scratchFolder } from "../support/scratch.js";
import { page, warcFile } from "../support/warc.js";

const LOADS = '<link rel="stylesheet" href="news.css"><img src="photo.png">';

const CRAWL = [
  page(SEED, "Chemistry", ["news/a.html", "news/b.html", "news/report.pdf"], '<img src="news/logo.png">'),
  page(`${SEED}news/a.html`, "A", ["minutes.pdf"], LOADS),
  page(`${SEED}news/b.html`, "B"),
  stylesheet(`${SEED}news/news.css`, "p { color: red }"),
  ...["logo.png", "photo.png"].map((name) => image(`${SEED}news/${name}`)),
  ...["report.pdf", "minutes.pdf"].map((name) => file(`${SEED}news/${name}`)),
];

/** What stays of the folder news/, with overrides whose URLs are written from there. */
async function kept(...lines: string[]) {
  const text = lines.map((line) => (line.startsWith("url,") ? line : `${SEED}news/${line}`)).join("\n");
  const { urls } = await carve(CRAWL, { overrides: scratchFile("overrides.csv", text) });
  return urls.flatMap((url) => url.split("/news/").slice(1)).sort();
}

const HEADER = "url,label,override-type";

test.each<[string, string[], string[]]>([
  ["a takedown takes everything", ["*,out,"], []],
  ["a correction takes pages and documents, and leaves what other pages load", ["*,out,correction"], ["logo.png"]],
  ["a plain line brings a page back bare", ["*,out,", "a.html,in,"], ["a.html"]],
  ["an exception brings what the page loads", ["*,out,", "a.html,in,exception"], ["a.html", "news.css", "photo.png"]],
  [
    "but not a file that has a takedown of its own",
    ["*,out,", "a.html,in,exception", "photo.png,out,"],
    ["a.html", "news.css"],
  ],
  ["a correction never ends a takedown", ["*,out,", "a.html,in,correction"], []],
])("%s", async (_, lines, expected) => {
  expect(await kept(HEADER, ...lines)).toEqual(expected);
});

test("a correction stays one without its header, and in capitals", async () => {
  expect(await kept("*,out,Correction")).toEqual(["logo.png"]);
});

test.each([
  ["*,out,corection,", /line 2: override-type takes correction, exception or nothing, and not "corection"/],
  ["a.html,out,exception,", /line 2: an exception brings a page in/],
  ["a.html,out,correction,yes", /line 2: a line cannot be both pages-only and of the type correction/],
])("%s is refused", async (line, message) => {
  await expect(kept(`${HEADER},pages-only`, line)).rejects.toThrow(message);
});

test("remove refuses a correction, which would take nothing down", async () => {
  const urlsFile = scratchFile("list.csv", `${HEADER}\n${SEED}news/a.html,out,\n${SEED}news/b.html,out,correction`);
  const output = join(scratchFolder(), "out.warc.gz");
  await expect(remove([warcFile(CRAWL)], { urlsFile, output })).rejects.toThrow(/line 3: .* is no takedown/);
});

test("a stored download from a report still means the same", async () => {
  const { urls } = await carve(["test/released/0.1.0/crawl.warc.gz"], {
    overrides: "test/released/corrections/overrides.csv",
  });
  expect(urls).toEqual([
    SEED,
    "http://cdn.example/a.css",
    "http://news.example/notice",
    "http://news.example/seal.png",
  ]);
});
