// Bundles the reports' browser code with the libraries that it uses, so that users install none of them.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";

const BUNDLES = ["boundary", "charts", "diff", "sites"];

const { outputFiles, metafile } = await build({
  entryPoints: BUNDLES.flatMap((name) => [`src/report/browser/${name}.tsx`, `src/report/browser/styles/${name}.css`]),
  entryNames: "[name]",
  outdir: "dist/report/bundles",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  legalComments: "none",
  metafile: true,
  write: false,
});

/** The licence of each package that has code in a bundle. Every report is a copy of that code, so it carries them. */
function notices(bundle: string): string {
  const { inputs } = metafile.outputs[`dist/report/bundles/${bundle}`];
  const folders = Object.entries(inputs).flatMap(
    ([path, { bytesInOutput }]) => (bytesInOutput > 0 && /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0]) || [],
  );
  return [...new Set(folders)]
    .map((folder) => {
      const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      if (!licence) throw new Error(`${folder} has no licence file to put in the bundle.`);
      // A browser reads CRLF as LF, and the script would no longer match the hash in the report's policy.
      const text = readFileSync(join(folder, licence), "utf8").replaceAll("\r", "").trim();
      return `/*! ${folder.replace(/^.*node_modules\//, "")}\n\n${text}\n*/\n`;
    })
    .join("");
}

for (const { path, text } of outputFiles) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text + notices(basename(path)));
}
