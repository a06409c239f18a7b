import { test } from "@jest/globals";
import fc from "fast-check";
import { packKey, unpackKey } from "../../src/crawl/part/keys.js";

test("any id or digest comes back as it was", () => {
  const hex = (length: number) => fc.stringMatching(new RegExp(`^[0-9a-f]{${length}}$`));
  const keys = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.uuid().chain((id) => fc.constantFrom(`urn:uuid:${id}`, `urn:uuid:${id.toUpperCase()}`, id)),
    fc
      .tuple(fc.constantFrom("sha1", "sha256", "md5"), fc.oneof(hex(32), hex(40), hex(64)))
      .map((parts) => parts.join(":")),
  );
  fc.assert(
    fc.property(keys, (key) => unpackKey(packKey(key)) === key),
    { seed: 15, numRuns: 300 },
  );
});
