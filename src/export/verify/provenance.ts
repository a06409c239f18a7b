import { parseFields } from "../../archive/header-lines.js";
import { nameOf, type ArchiveRecord, type Source } from "../../archive/record.js";
import { STANDS_IN_FOR } from "../provenance.js";

/** What the warcinfo at the start of each of our own archives says was left out on purpose. */
export class Provenance {
  private readonly byFile = new Map<string, ReadonlyMap<string, readonly string[]>>();

  /** True if the record is that warcinfo, or one that stands in for a source's. No crawl has those. */
  note({ type, place, block }: ArchiveRecord, source: Source): boolean {
    if (type !== "warcinfo") return false;
    const info = parseFields(`\n${block.toString()}`);
    if (!/^sitecarve\b/.test(info.get("software")?.[0] ?? "")) return false;
    if (place.offset > 0 || place.skip > 0) return info.has(STANDS_IN_FOR);
    this.byFile.set(nameOf(source), info);
    return true;
  }

  omitsSourceInfo(file: string): boolean {
    return this.byFile.has(file);
  }
}
