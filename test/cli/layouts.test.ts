import { expect, test } from "@jest/globals";
import { layOut } from "../../src/cli/print/layouts.js";

const table = {
  title: "R&D",
  columns: [{ name: "name" }, { name: "f1", heading: "F1", kind: "percent" as const }],
  rows: [
    { name: "a|b_\\", f1: 0.5 },
    { name: "日本", f1: 1 },
  ],
};

test("a terminal table lines up wide characters, with numbers on the right", () => {
  expect(layOut([table], "table")).toBe("R&D\nname       F1\n─────  ──────\na|b_\\   50.0%\n日本   100.0%\n");
});

test("Markdown keeps a cell's text out of the markup", () => {
  expect(layOut([table], "markdown")).toContain("| --- | ---: |\n| a\\|b\\_\\\\ | 50.0% |\n");
});

test("so does LaTeX", () => {
  const latex = layOut([table], "latex");
  expect(latex).toContain("\\caption{R\\&D}\n\\begin{tabular}{lr}");
  expect(latex).toContain("a\\textbar{}b\\_\\textbackslash{} & 50.0\\% \\\\");
});
