import { join } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { launchBrowser } from "../support/browser.js";
import { file, post, revisit, SEED, stylesheet } from "../support/carve.js";
import { sitecarveJson } from "../support/cli.js";
import { scratchFolder } from "../support/scratch.js";
import { openReplay, serveViewer } from "../support/viewer.js";
import { idOf, page, redirect, warcFile } from "../support/warc.js";

const OUTSIDE = "http://uni.example/physics/";

const picture = (url: string, width: number) =>
  file(url, "image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`);

const logo = picture("http://uni.example/physics/logo.svg", 17);
const answer = (query: string) => {
  const found = file(`${SEED}search`, "text/plain", `found ${query}`);
  return [post(`${SEED}search`, `q=${query}`, { "WARC-Concurrent-To": idOf(found) }), found];
};
const home = `
  <link rel="stylesheet" href="http://cdn.example/main.css">
  <h1>Chemistry</h1> <img src="flask.svg"> <img src="logo.svg"> <output></output>
  <a href="people">People</a> <a href="${OUTSIDE}">Physics</a>
  <script>
    fetch("search", { method: "POST", body: new URLSearchParams("q=base") })
      .then((answer) => answer.text())
      .then((text) => (document.querySelector("output").textContent = text));
  </script>`;

const crawl = warcFile([
  page(OUTSIDE, "Physics", [], '<h1>Quarks</h1><img src="logo.svg">'),
  logo,
  page(SEED, "Chemistry", [], home),
  stylesheet("http://cdn.example/main.css", '@import "colours.css";'),
  stylesheet("http://cdn.example/colours.css", "h1 { color: rgb(1, 2, 3) }"),
  redirect(`${SEED}flask.svg`, "http://cdn.example/flask.svg"),
  picture("http://cdn.example/flask.svg", 23),
  revisit(`${SEED}logo.svg`, logo),
  ...answer("acid"),
  ...answer("base"),
  redirect(`${SEED}people`, `${SEED}people/`),
  page(`${SEED}people/`, "People", [], "<h1>Our people</h1>"),
]);
const wacz = join(scratchFolder(), "site.wacz");
sitecarveJson("filter", crawl, "--seed", SEED, "--method", "prefix", "-o", wacz);

const viewer = await serveViewer(wacz);
const { browser, context, blocked } = await launchBrowser();
afterAll(async () => {
  await browser.close();
  viewer.close();
});

async function openSeed() {
  const replay = await openReplay(await context.newPage(), viewer.pageFor(SEED));
  await replay.getByRole("heading", { name: "Chemistry" }).waitFor();
  return replay;
}

test("the seed replays with its imported styles, its images and the answer to its POST", async () => {
  const replay = await openSeed();
  await replay.getByText("found").waitFor();
  const seen = await replay.locator("h1").evaluate(async (heading) => {
    if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
    return {
      colour: getComputedStyle(heading).color,
      widths: Array.from(document.images, (image) => image.naturalWidth),
      answer: document.querySelector("output")!.textContent,
    };
  });
  expect(seen).toEqual({ colour: "rgb(1, 2, 3)", widths: [23, 17], answer: "found base" });
  expect(blocked).toEqual([]);
});

test("an in-site link leads through its redirect to its page", async () => {
  const replay = await openSeed();
  await replay.getByRole("link", { name: "People" }).click();
  expect(await replay.getByRole("heading", { name: "Our people" }).textContent()).toBe("Our people");
});

test("an outside page is absent", async () => {
  const replay = await openSeed();
  await replay.getByRole("link", { name: "Physics" }).click();
  await replay.getByText("Archived Page Not Found").waitFor();
  expect(await replay.locator("body").innerText()).not.toContain("Quarks");
});

test("after a takedown the seed replays as before, and the removed page is absent", async () => {
  const output = join(scratchFolder(), "public.wacz");
  sitecarveJson("remove", wacz, "--url", `${SEED}people/`, "-o", output);
  const other = await serveViewer(output);
  try {
    const replay = await openReplay(await context.newPage(), other.pageFor(SEED));
    await replay.getByText("found base").waitFor();
    expect(await replay.locator("h1").evaluate((heading) => getComputedStyle(heading).color)).toBe("rgb(1, 2, 3)");
    await replay.getByRole("link", { name: "People" }).click();
    await replay.getByText("Archived Page Not Found").waitFor();
  } finally {
    other.close();
  }
});
