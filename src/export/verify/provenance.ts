import { parseFields } from "../../archive/header-lines.js";
import { nameOf, type ArchiveRecord, type Source } from "../../archive/record.js";

/** What the warcinfo at the start of each of our own archives says was left out on purpose. */
export class Provenance {
  private readonly byFile = new Map<string, ReadonlyMap<string, readonly string[]>>();

  /** True if the record is that warcinfo, which no crawl has. */
  note({ type, place, block }: ArchiveRecord, source: Source): boolean {
    if (type !== "warcinfo" || place.offset > 0 || place.skip > 0) return false;
    const info = parseFields(`\n${block.toString()}`);
    if (!/^sitecarve\b/.test(info.get("software")?.[0] ?? "")) return false;
    this.byFile.set(nameOf(source), info);
    return true;
  }

  omitsSourceInfo(file: string): boolean {
    return this.byFile.has(file);
  }
}
