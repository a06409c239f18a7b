import { expect, test } from "@jest/globals";
import { algorithmOf, isEmptyDigest, labelSha1, normaliseDigest } from "../../src/archive/digest.js";

// The digests of "abc" from FIPS 180, in other bases by Python's base64 module.
const SHA1 = "a9993e364706816aba3e25717850c26c9cd0d89d";
const SHA256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

test.each([
  ["sha1:VGMT4NSHA2AWVOR6EVYXQUGCNSONBWE5", `sha1:${SHA1}`],
  ["SHA-1:vgmt4nsha2awvor6evyxqugcnsonbwe5", `sha1:${SHA1}`],
  [`sha1:${SHA1.toUpperCase()}`, `sha1:${SHA1}`],
  ["sha1:qZk+NkcGgWq6PiVxeFDCbJzQ2J0=", `sha1:${SHA1}`],
  [`sha-256:${SHA256}`, `sha256:${SHA256}`],
  ["sha256:XJ4BNP4PAHH6UQKBIDPF3LRCEOYAGYNDSYLXVHFUCD7WD4QACWWQ====", `sha256:${SHA256}`],
  ["sha256:ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0", `sha256:${SHA256}`],
  ["blake3:AbC", "blake3:AbC"],
])("%s is %s", (text, normal) => {
  expect(normaliseDigest(text)).toBe(normal);
});

test("SHA-1 is written in base 32", () => {
  expect(labelSha1(Buffer.from(SHA1, "hex"))).toBe("sha1:VGMT4NSHA2AWVOR6EVYXQUGCNSONBWE5");
});

test("knows which algorithms it can check, and the digest of nothing", () => {
  expect(["SHA-256:00", "constructor:00", "00"].map(algorithmOf)).toEqual(["sha256", undefined, undefined]);
  expect(["sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ", `sha1:${SHA1}`].map(isEmptyDigest)).toEqual([true, false]);
});
