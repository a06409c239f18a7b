import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { expect, test } from "@jest/globals";
import { verify } from "../../src/index.js";
import { carve, file, SEED } from "../support/carve.js";
import { CLI, sitecarve } from "../support/cli.js";
import { SCRIPTED_CRAWL } from "../support/scripted-site.js";
import { asked, CDN, OTHER, theirs } from "../support/sites.js";
import { page, redirect, warcFile } from "../support/warc.js";

test("a whole archive passes, frames, redirects and POSTs included", async () => {
  const { inputs, output } = await carve(SCRIPTED_CRAWL, {}, "site.wacz");
  const result = await verify([output], { against: inputs, browser: true });
  expect(result).toMatchObject({ findings: [], browser: { pages: 3, ofPages: 3 } });
  expect(result.browser!.requests).toBeGreaterThanOrEqual(16);
});

/** No text names these files, and their requests speak for another site, so only a browser can tell. */
const hiddenFile = (name: string) => asked(file(CDN + name, "text/plain"), [`Referer: ${OTHER}`]);
const hiddenUrl = (name: string) => `atob("${btoa(CDN + name)}")`;

test("what only a script asks for is found: from a page, a worker, a redirect, a timer and far down the page", async () => {
  const markup = `<script>fetch(${hiddenUrl("a")}); fetch(${hiddenUrl("moved")}); new Worker("worker.js")</script>
    <script>setTimeout(() => fetch(${hiddenUrl("e")}), 40000)</script>
    <p style="margin-top: 5000px">End</p>
    <script>new IntersectionObserver(([end]) => end.isIntersecting && fetch(${hiddenUrl("d")})).observe(document.querySelector("p"))</script>`;
  const { inputs, output } = await carve([
    page(SEED, "Home", [], markup),
    file(`${SEED}worker.js`, "text/javascript", `fetch(${hiddenUrl("b")})`),
    ...theirs(),
    ...asked(redirect(`${CDN}moved`, "c"), [`Referer: ${OTHER}`]),
    ...["a", "b", "c", "d", "e", "unasked"].flatMap(hiddenFile),
  ]);
  expect((await verify([output], { against: inputs })).findings).toEqual([]);
  const { ok, findings } = await verify([output], { against: inputs, browser: true });
  expect([ok, findings.map(({ code, message }) => `${code} ${/loads (\S+),/.exec(message)![1]}`).sort()]).toEqual([
    false,
    ["a", "b", "c", "d", "e", "moved"].map((name) => `lost-asset ${CDN}${name}`),
  ]);
});

test("a file that the crawl has as it is asked for is lost, though the archive has another version", async () => {
  const markup = `<link rel="preload" href="${CDN}list?v=1"><script>fetch(${hiddenUrl("list?v=2")})</script>`;
  const crawl = [
    page(SEED, "Home", [], markup),
    file(`${CDN}list?v=1`, "text/plain"),
    ...theirs(),
    ...hiddenFile("list?v=2"),
  ];
  const { inputs, output } = await carve(crawl);
  expect((await verify([output], { against: inputs, browser: true })).findings).toMatchObject([
    { code: "lost-asset", message: expect.stringContaining("list?v=2") },
  ]);
});

test("--pages takes pages of different templates", async () => {
  const articles = [..."abcdef"].map((name) => page(SEED + name, name, [], '<div class="article"></div>'));
  const map = page(`${SEED}map`, "Map", [], `<div class="map"></div><script>fetch(${hiddenUrl("tile")})</script>`);
  const { inputs, output } = await carve([page(SEED, "Home"), ...articles, map, ...theirs(), ...hiddenFile("tile")]);
  expect(await verify([output], { against: inputs, browser: true, pages: 2 })).toMatchObject({
    browser: { pages: 2, ofPages: 8 },
    findings: [{ code: "lost-asset" }],
  });
});

test("a page that leaves for another site loses nothing by that, and reaches no server", async () => {
  let connections = 0;
  const server = createServer((socket) => void (connections++, socket.destroy())).listen(0, "127.0.0.1");
  await once(server, "listening");
  const ours = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const markup = `<link rel="preconnect" href="http://${ours}"><img src="http://${ours}/a.png">
    <script>new WebSocket("ws://${ours}"); navigator.sendBeacon("http://${ours}"); setTimeout(() => (location = "${OTHER}"), 200)</script>`;
  const { inputs, output } = await carve([page(SEED, "Home", [], markup), ...theirs()]);
  const { findings } = await verify([output], { against: inputs, browser: true });
  server.close();
  expect([findings, connections]).toEqual([[], 0]);
});

test("the manual's command runs", async () => {
  const [command] = /^sitecarve verify .* --browser.*/m.exec(readFileSync("docs/archiving.md", "utf8"))!;
  const { output } = await carve(
    ["fixtures/chemistry/crawl.warc.gz"],
    { seeds: undefined, method: "auto" },
    "site.wacz",
  );
  const args = command.replace("site.wacz", output).split(" ").slice(1);
  expect(sitecarve(...args)).toMatchObject({ status: 0, stdout: expect.stringMatching(/browser: \d+ of 75 pages/) });
});

test("with no Chromium it says so", () => {
  const crawl = warcFile([page(SEED, "Home")]);
  const args = [CLI, "verify", crawl, "--against", crawl, "--browser"];
  const { status, stderr } = spawnSync(process.execPath, args, { env: { PATH: "" }, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("needs Chromium")]);
});
