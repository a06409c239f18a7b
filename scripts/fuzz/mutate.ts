import type { Random } from "../../src/cluster/random.js";

export interface Target {
  name: string;
  make(random: Random): Buffer | Promise<Buffer>;
  /** May refuse the input with a SitecarveError. Anything else that it throws is a fault. */
  run(input: Buffer): unknown;
}

const LONGEST_RUN = 1 << 18;
const NUMBERS = ["0", "1", "-1", "7", "65536", "33554433", "4294967296", "9".repeat(30), "1e9", "NaN", ""];

export function pick<T>(random: Random, items: readonly T[]): T {
  return items[random.below(items.length)];
}

/** Makes one to four edits. `tokens` are pieces of the format, which random bytes would never hit on. */
export function mutate(random: Random, original: Buffer, tokens: readonly string[]): Buffer {
  let bytes = original;
  for (let edits = 1 + random.below(4); edits > 0; edits--) bytes = edit(random, bytes, tokens);
  return bytes;
}

function edit(random: Random, bytes: Buffer, tokens: readonly string[]): Buffer {
  const at = random.below(bytes.length + 1);
  const span = 1 + random.below(2 ** random.below(10));
  const splice = (removed: number, added: Uint8Array): Buffer =>
    Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
  const token = (): Buffer => Buffer.from(pick(random, tokens), "latin1");
  const kind = random.below(100);
  if (kind < 20) return splice(1, Buffer.of(bytes[at] ^ (1 << random.below(8))));
  if (kind < 28) return bytes.subarray(0, at);
  if (kind < 40) return splice(span, Buffer.of());
  if (kind < 50)
    return splice(
      random.below(span),
      Uint8Array.from({ length: span }, () => random.below(256)),
    );
  if (kind < 60) return splice(0, bytes.subarray(random.below(bytes.length + 1)).subarray(0, span));
  if (kind < 85) return splice(random.below(3), token());
  // A long run of one thing is what shows quadratic time.
  if (kind < 87)
    return splice(
      0,
      Buffer.alloc(random.below(LONGEST_RUN), Buffer.concat([token(), random.below(2) ? token() : Buffer.of()])),
    );
  const tail = bytes.toString("latin1", at).replace(/\d+/, pick(random, NUMBERS));
  return splice(bytes.length, Buffer.from(tail, "latin1"));
}
