import { execFileSync, spawnSync } from "node:child_process";
import type { Page } from "playwright-core";

export function isInstalled(program: string) {
  return spawnSync(program, ["-v"]).error === undefined;
}

/** Charts are drawn once their place has been measured. */
export async function redrawn(page: Page) {
  await page.locator("figure svg").first().waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
}

/** Text that runs into other text, or out of its chart, its heat-map cell, the window or a box that hides it. */
export function layoutFaults(page: Page) {
  return page.evaluate(() => {
    const faults: string[] = [];
    const lines: { text: string; box: DOMRect }[] = [];
    const holds = (outer: DOMRect, box: DOMRect) =>
      box.left >= outer.left - 1 &&
      box.right <= outer.right + 1 &&
      box.top >= outer.top - 2 &&
      box.bottom <= outer.bottom + 2;
    const overlap = (a: DOMRect, b: DOMRect) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const walker = document.createTreeWalker(document.querySelector("main") ?? document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement, textContent } = walker.currentNode;
      const [parent, text] = [parentElement!, textContent!.trim()];
      if (!text || parent.localName === "title" || !parent.checkVisibility()) continue;
      const range = document.createRange();
      range.selectNode(walker.currentNode);
      const scrolls = getComputedStyle(parent.closest(".scrolls") ?? parent).overflowX === "auto";
      const cells = parent.closest("svg")?.querySelectorAll('[data-mark="cell"] rect') ?? [];
      for (const box of range.getClientRects()) {
        lines.push({ text, box });
        if (!scrolls && box.right > innerWidth + 1) faults.push(`"${text}" leaves the page`);
        for (
          let outer: Element | null = parent;
          outer && !(scrolls && outer.matches(".scrolls"));
          outer = outer.parentElement
        ) {
          const hides = outer.localName === "svg" || getComputedStyle(outer).overflowX === "hidden";
          if (hides && !holds(outer.getBoundingClientRect(), box)) faults.push(`"${text}" is cut`);
        }
        for (const cell of [...cells].map((rect) => rect.getBoundingClientRect())) {
          if (overlap(cell, box) && !holds(cell, box)) faults.push(`"${text}" crosses a cell's edge`);
        }
      }
    }
    lines.forEach((a, index) => {
      for (const b of lines.slice(0, index)) if (overlap(a.box, b.box)) faults.push(`"${a.text}" overlaps "${b.text}"`);
    });
    return faults;
  });
}

/** For each text in a chart: the colour behind it, and their contrast ratio as WCAG 2 defines it. */
export function chartContrasts(page: Page) {
  return page.evaluate(() => {
    const luminance = (colour: string) => {
      const [, ...channels] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour)!;
      const [r, g, b] = channels.map((channel) => {
        const share = Number(channel) / 255;
        return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
      });
      return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    return [...document.querySelectorAll("figure svg text")].map((text) => {
      const { x, y, width, height } = text.getBoundingClientRect();
      const cell = [...text.closest("svg")!.querySelectorAll("rect")].findLast((rect) => {
        const { left, right, top, bottom } = rect.getBoundingClientRect();
        const [across, down] = [x + width / 2, y + height / 2];
        return getComputedStyle(rect).fill !== "none" && across > left && across < right && down > top && down < bottom;
      });
      if (cell && getComputedStyle(cell).fillOpacity !== "1") throw new Error("A cell lets its background through.");
      const behind = cell ? getComputedStyle(cell).fill : getComputedStyle(text.closest(".card")!).backgroundColor;
      const [dark, light] = [getComputedStyle(text).fill, behind].map(luminance).sort((a, b) => a - b);
      return { text: text.textContent, behind, ratio: (light + 0.05) / (dark + 0.05) };
    });
  });
}

/** A PDF's words as poppler finds them, and those that overlap or lie within 10 mm of a sheet's edge. */
export function printedWords(pdf: string) {
  const xml = execFileSync("pdftotext", ["-bbox", pdf, "-"], { encoding: "utf8", maxBuffer: 1 << 28 });
  const margin = (10 / 25.4) * 72;
  const [words, faults]: string[][] = [[], []];
  for (const [, width, height, sheet] of xml.matchAll(/<page width="(.*?)" height="(.*?)">(.*?)<\/page>/gs)) {
    const boxes = [...sheet.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)].map((match) => {
      const [left, top, right, bottom] = match.slice(1, 5).map(Number);
      return { left, top, right, bottom, word: match[5] };
    });
    boxes.forEach((a, index) => {
      words.push(a.word);
      if (Math.min(a.left, a.top, Number(width) - a.right, Number(height) - a.bottom) < margin) {
        faults.push(`"${a.word}" is in the margin`);
      }
      for (const b of boxes.slice(0, index)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1.5) faults.push(`"${a.word}" overlaps "${b.word}"`);
      }
    });
  }
  return { words, faults };
}
