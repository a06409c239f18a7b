import { afterAll, expect, test } from "@jest/globals";
import { launchBrowser } from "../support/browser.js";
import { carve, SEED } from "../support/carve.js";
import { ARRIVALS, SCRIPTED_CRAWL } from "../support/scripted-site.js";
import { openReplay, serveViewer } from "../support/viewer.js";
import { warcFile } from "../support/warc.js";

const { browser, context, blocked } = await launchBrowser();
afterAll(() => browser.close());

/** Replays a page in ReplayWeb.page until it falls quiet. Gives the requests that succeeded, and what the page shows. */
async function replay(archive: string, url: string) {
  const [viewer, tab] = await Promise.all([serveViewer(archive), context.newPage()]);
  const served = new Set<string>();
  let answers = 0;
  tab.on("response", (response) => {
    const archived = /\/w\/.*?[a-z]{2}_\/((?:https?:)?\/\/.*)/.exec(response.url())?.[1];
    if (archived && response.ok()) served.add(`${response.request().method()} ${archived}`);
    answers++;
  });
  const frame = await openReplay(tab, viewer.pageFor(url));
  for (let before = -1; before < answers;) {
    before = answers;
    await tab.waitForTimeout(2500);
  }
  const shown = await frame.locator("output").allTextContents();
  await tab.close();
  viewer.close();
  return { served: [...served].sort(), shown: shown.sort() };
}

const lostBetween = (before: string[], after: string[]) => before.filter((request) => !after.includes(request));

test("all that a page's scripts get from the crawl, they get from the WACZ", async () => {
  const { inputs, output } = await carve(SCRIPTED_CRAWL, {}, "site.wacz");
  const [before, after] = [await replay(inputs[0], SEED), await replay(output, SEED)];
  expect(before.served).toContain("GET http://cdn.example/embed/7.png");
  expect(lostBetween(before.served, after.served)).toEqual([]);
  expect(after.shown).toEqual(ARRIVALS.toSorted());
  expect(blocked).toEqual([]);
});

test("the comparison shows what an archive of pages alone has lost", async () => {
  const { output } = await carve(SCRIPTED_CRAWL, { pagesOnly: true }, "site.wacz");
  const [before, after] = [await replay(warcFile(SCRIPTED_CRAWL), SEED), await replay(output, SEED)];
  expect(lostBetween(before.served, after.served)).toContain("GET http://cdn.example/app.js");
});

test("a department's home page replays from its WACZ as from the crawl", async () => {
  const crawl = "fixtures/chemistry/crawl.warc.gz";
  const { output, result } = await carve([crawl], { seeds: undefined, method: "auto" }, "site.wacz");
  const [before, after] = [
    await replay(crawl, result.sites[0].seedPage),
    await replay(output, result.sites[0].seedPage),
  ];
  expect(before.served.length).toBeGreaterThan(2);
  expect(lostBetween(before.served, after.served)).toEqual([]);
});
