import { buffer } from "node:stream/consumers";
import { Readable } from "node:stream";
import { afterAll, expect, jest, test } from "@jest/globals";
import fc from "fast-check";
import yazl from "yazl";
import { writeZip } from "../../src/export/wacz/zip.js";
import { digest } from "../support/warc.js";

jest.useFakeTimers({
  now: new Date(2024, 4, 1, 12, 30, 41),
  doNotFake: ["nextTick", "setImmediate", "setTimeout", "queueMicrotask"],
});
afterAll(() => void jest.useRealTimers());

/** Sizes on both sides of those at which pieces are joined. */
const piece = fc
  .tuple(fc.constantFrom(0, 1, 700, 200_000, 300_000), fc.nat(255))
  .map(([size, byte]) => Buffer.alloc(size, byte));

test("a ZIP has the bytes that yazl gives for streamed files, however they are cut into pieces", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.array(piece, { maxLength: 9 }), { maxLength: 3 }), async (files) => {
      const [ours, theirs] = [[] as Uint8Array[], new yazl.ZipFile()];
      await writeZip({ write: async (bytes) => void ours.push(Buffer.from(bytes)) }, async (add) => {
        for (const [n, pieces] of files.entries()) {
          const [path, whole] = [`pages/é${n}`, Buffer.concat(pieces)];
          const resource = await add(path, async (sink) => {
            for (const bytes of pieces) await sink.write(bytes);
          });
          expect(resource).toEqual({ name: `é${n}`, path, hash: digest(whole), bytes: whole.length });
          theirs.addReadStream(Readable.from([whole]), path, { compress: false });
        }
      });
      theirs.end();
      expect(digest(Buffer.concat(ours))).toBe(digest(await buffer(theirs.outputStream)));
    }),
    { seed: 1, numRuns: 20 },
  ));
