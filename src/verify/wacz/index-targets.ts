import { posix } from "node:path";
import { payloadOf } from "../../archive/http.js";
import { describe, nameOf, type ArchiveRecord, type Source } from "../../archive/record.js";
import { detach } from "../../features/detach.js";
import { addressOf } from "../../url/address.js";
import type { Findings } from "../findings.js";
import { keyOf } from "../key.js";

interface Target {
  address: string;
  /** The lengths that cover this record and no other. Writers differ on whether line breaks after it count. */
  shortest: number;
  longest: number;
  /** Until an index line points here, the name of a record that a viewer should find. */
  unindexed: string | undefined;
  /** A revisit, a part of a file or a busy server's error needs no line if its address has another. */
  isOptional: boolean;
}

export interface IndexLine {
  url: string;
  filename: string;
  offset: number;
  length: number;
}

const REPLAYED_TYPES = new Set(["response", "revisit", "resource"]);

/** The records of one WACZ that its index may point to. */
export class IndexTargets {
  private readonly files = new Map<string, { source: Source; targets: Map<number, Target>; last?: number }>();
  private readonly addresses = new Set<string>();
  private readonly indexed = new Set<string>();

  note(record: ArchiveRecord, source: Source): void {
    const { offset, skip, length, memberLength } = record.place;
    const name = posix.basename(source.entry ?? "");
    const file = this.files.get(name) ?? { source, targets: new Map<number, Target>(), last: -1 };
    const address = keyOf(addressOf(record.url));
    this.files.set(name, file);
    this.addresses.add(address);
    if (skip > 0) return;
    const previous = file.targets.get(file.last ?? -1);
    if (previous) previous.longest -= source.size - offset;
    file.last = offset;
    file.targets.set(offset, {
      address,
      shortest: memberLength || (source.compression === "none" ? length : 1),
      longest: source.size - offset,
      isOptional: record.type === "revisit" || /^(?:206|304|429|5..)$/.test(String(payloadOf(record)?.status)),
      unindexed: REPLAYED_TYPES.has(record.type) && /^https?:/i.test(record.url) ? detach(describe(record)) : undefined,
    });
  }

  has(url: string): boolean {
    return this.addresses.has(keyOf(addressOf(url)));
  }

  /** What is wrong with an index line, if anything. */
  faultOf({ url, filename, offset, length }: IndexLine): string | undefined {
    const file = this.files.get(posix.basename(filename));
    const target = file?.targets.get(offset);
    if (!file) return "names a file that the archive folder does not hold";
    if (!target) return `points to offset ${offset}, where no record starts`;
    if (target.address !== keyOf(addressOf(url))) return `points to offset ${offset}, where the record has another URL`;
    target.unindexed = undefined;
    this.indexed.add(target.address);
    return length < target.shortest || length > target.longest ? "gives a length that is not its record's" : undefined;
  }

  reportUnindexed(findings: Findings): void {
    for (const { source, targets } of this.files.values()) {
      for (const [offset, { unindexed, isOptional, address }] of targets) {
        if (unindexed === undefined || (isOptional && this.indexed.has(address))) continue;
        const message = `No index line points to ${unindexed}, so viewers will not find it.`;
        findings.add("warning", "unindexed-record", message, { file: nameOf(source), offset });
      }
    }
  }
}
