// The archivist's page from end to end, on a crawl that real wget makes of a site on the loopback interface.
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@jest/globals";
import { sitecarve, sitecarveJson } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";

const testWithWget = spawnSync("wget", ["--version"]).status === 0 ? test : test.skip;

const SECTIONS = ["", "news.html", "people.html", "history.html", "drafts.html"];
const CLUBS = { chess: "Chess Club", rowing: "Rowing Society" };

function clubPage(club: string, section: string) {
  const menu = SECTIONS.map((name) => `<li><a href="/${club}/${name}">${name || "Home"}</a>`).join("");
  const friends = section === "news.html" ? Object.keys(CLUBS).map((other) => `<a href="/${other}/">Friends</a>`) : [];
  return `<title>${section || "Home"} | ${CLUBS[club]}</title><link rel="stylesheet" href="/styles/${club}.css">
    <body><nav class="${club}"><ul>${menu}</ul></nav><main>${friends.join("")}</main>`;
}

async function crawlClubs(folder: string) {
  const server = createServer(({ url }, response) => {
    const [, club, section] = url!.split("/");
    if (club === "styles") response.setHeader("Content-Type", "text/css").end("body { margin: 0 }");
    else if (club in CLUBS) response.setHeader("Content-Type", "text/html").end(clubPage(club, section));
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const seed = `http://127.0.0.1:${(server.address() as AddressInfo).port}/chess/`;
  const flags = ["-r", "-l", "4", "-p", "--no-proxy", "--delete-after", "--warc-file=crawl"];
  await promisify(execFile)("wget", [...flags, seed], { cwd: folder }).finally(() => server.close());
  return seed;
}

testWithWget("crawl, review, correct, write, verify and compare", async () => {
  const folder = scratchFolder();
  const seed = await crawlClubs(folder);
  const [crawl, labels] = [join(folder, "crawl.warc.gz"), join(folder, "labels.csv")];
  const wacz = join(scratchFolder(), "site.wacz");

  const verdicts = sitecarve("detect", crawl, "--format", "csv", "--report", join(folder, "site.html")).stdout;
  const inside = verdicts.split("\n").flatMap((row) => /^([^,]+),in,/.exec(row)?.[1] ?? []);
  expect(inside.sort()).toEqual(SECTIONS.map((name) => seed + name).sort());
  expect(readFileSync(join(folder, "site.html"), "utf8")).toContain("Chess Club");

  writeFileSync(labels, verdicts.replace(`${seed}drafts.html,in`, `${seed}drafts.html,out`));
  sitecarveJson("filter", crawl, "--overrides", labels, "-o", wacz);
  const written = sitecarveJson("inspect", wacz, "--pages");
  expect(written.pages.map(({ url }) => url).sort()).toEqual(inside.filter((url) => !url.includes("drafts")));
  expect(written.seeds).toMatchObject([{ url: seed }]);

  expect(sitecarve("verify", wacz, "--against", crawl).status).toBe(0);
  expect(sitecarve("compare", folder, "--features", "title", "--format", "csv").stdout).toContain(",title,kmeans,");
});
