import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** The folders of src/ in the order that data flows. A folder may import only from those before it. */
const LAYERS =
  "run url archive features cluster crawl labels boundary evaluate verify export takedown review diff report jobs cli".split(
    " ",
  );

const layering = LAYERS.slice(0, -1).map((layer, position) => ({
  files: [`src/${layer}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.slice(position + 1).join("|")})/`,
            message: `${layer}/ comes before that folder: see docs/architecture.md.`,
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ["dist", "coverage", "out"] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-console": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  layering,
);
