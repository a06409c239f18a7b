// A crawl small enough to check by eye: a department, the university around it, and a shop.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch.js";
import { page, warcFile } from "./warc.js";

export const SEED = "http://uni.example/chem/";
export const DEPARTMENT = [SEED, `${SEED}people`, `${SEED}research/labs`, "http://labs.example/"];
export const UNIVERSITY = ["http://uni.example/", "http://uni.example/chemical-waste", "http://uni.example/news"];
export const SHOP = ["http://uni.example.shop/", "http://uni.example.shop/cart", "http://uni.example.shop/help"];

const template = (name: string, times: number) =>
  `<script src="http://cdn.example/${name}.js"></script>`.repeat(times) +
  `<nav><a href="http://${name}.example/">up</a></nav>`;

/** Only their scripts and their `nav` tell the three apart: all have one title and one text. */
export function departmentCrawl() {
  return warcFile([
    page(SEED, "Welcome", [UNIVERSITY[0], DEPARTMENT[1]], template("flask", 50)),
    ...UNIVERSITY.map((url) => page(url, "Welcome", [SHOP[0], UNIVERSITY[2]], template("crest", 1))),
    ...DEPARTMENT.slice(1).map((url) => page(url, "Welcome", DEPARTMENT.slice(2), template("flask", 50))),
    ...SHOP.map((url) => page(url, "Welcome", [SHOP[1], SHOP[2]], template("till", 20))),
  ]);
}

/** The crawl as a data set for `compare`, with `site` labelled in and the rest out. */
export function departmentDataset(name: string, site = DEPARTMENT) {
  const folder = join(scratchFolder(), name);
  mkdirSync(folder);
  copyFileSync(departmentCrawl(), join(folder, "crawl.warc.gz"));
  const rows = [...DEPARTMENT, ...UNIVERSITY, ...SHOP].map((url) => `${url},${site.includes(url) ? "in" : "out"}`);
  writeFileSync(join(folder, "labels.csv"), ["url,label", ...rows].join("\n"));
  writeFileSync(join(folder, "dataset.json"), JSON.stringify({ seed: site[0] }));
  return folder;
}
