import { parseFields } from "../archive/header-lines.js";
import type { ArchiveRecord } from "../archive/record.js";
import { STANDS_IN_FOR } from "../export/provenance.js";

/** What our own warcinfo records say was left out of each file on purpose. */
export class Provenance {
  private readonly withoutAssets = new Set<string>();
  private readonly withOverrides = new Set<string>();
  private readonly withoutSourceInfo = new Set<string>();

  /** True if the record was made for this file, and so is in no crawl. */
  note({ type, place, block }: ArchiveRecord, file: string): boolean {
    if (type !== "warcinfo") return false;
    const info = parseFields(`\n${block.toString()}`);
    if (!info.get("software")?.[0].startsWith("sitecarve ")) return false;
    const isRest = info.has("without-site");
    // One carried over from an earlier filter counts too: what that left out, this cannot have.
    if (isRest || info.get("source-info")?.[0] === "false") this.withoutSourceInfo.add(file);
    if (place.offset > 0 || place.skip > 0) return info.has(STANDS_IN_FOR);
    if (isRest || info.get("pages-only")?.[0] === "true") this.withoutAssets.add(file);
    if (info.has("overrides")) this.withOverrides.add(file);
    return true;
  }

  omitsAssets(file: string): boolean {
    return this.withoutAssets.has(file);
  }

  hasOverrides(file: string): boolean {
    return this.withOverrides.has(file);
  }

  omitsSourceInfo(file: string): boolean {
    return this.withoutSourceInfo.has(file);
  }
}
