import { expect, test } from "@jest/globals";
import { reportBrowser } from "../support/report-page.js";

const { openReport } = await reportBrowser();

test("compare draws each tuned score in its heat map, and a point for each k", async () => {
  const grid = ["--features", "url,title", "--method", "kmeans,knn", "--k", "2,3,4"];
  const { page, result } = await openReport("compare", "fixtures/chemistry", ...grid);
  await page.getByRole("button", { name: "F1" }).click();
  const heatMap = page.locator('svg[aria-label="F1 (%), label-tuned"]');
  await heatMap.waitFor();
  const figures = await heatMap
    .locator('[aria-label="text"] text')
    .evaluateAll((texts) => texts.map((text) => text.firstChild!.textContent));
  expect(figures).toEqual(result.datasets[0].tuned.map(({ scores }) => (100 * scores.f1).toFixed(1)));
  expect(await page.locator('svg[aria-label="F1 against k"] [aria-label="dot"] path').count()).toBe(2 * 3);
});

test("simulate draws three figures, with a point for each set and method", async () => {
  const { page, result } = await openReport("simulate", "--set", "A", "--set", "B", "--graphs", "1", "--runs", "1");
  for (const [name, measure] of [
    ["Accuracy", "accuracy"],
    ["Class coverage", "classCoverage"],
    ["Noise coverage", "noiseCoverage"],
  ]) {
    const figure = page.locator(`svg[aria-label="${name}"]`);
    await figure.waitFor();
    expect(await figure.locator("title").allTextContents()).toEqual(
      result.rows.map((row) => expect.stringContaining(`set ${row.set}: ${(100 * row[measure]).toFixed(1)}%`)),
    );
  }
});
