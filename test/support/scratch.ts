import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "@jest/globals";

const root = mkdtempSync(join(tmpdir(), "sitecarve-test-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A new empty folder, removed when the test file ends. */
export function scratchFolder() {
  return mkdtempSync(join(root, "case-"));
}

/** Writes a file into a new folder and returns its path. */
export function scratchFile(name: string, content: string | Uint8Array) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
