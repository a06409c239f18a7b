import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { addressOf } from "../../src/url/address.js";

const HEX = "0123456789abcdef0123456789abcdef";

describe("addressOf", () => {
  test.each([
    ["http://example.org", "example.org/"],
    ["https://example.org/a/index.html", "example.org/a/"],
    ["http://example.org/Default.aspx?p=1", "example.org/?p=1"],
    ["HTTP://Example.ORG.:80/A", "example.org/A"],
    ["https://example.org:443/", "example.org/"],
    ["http://example.org:8080/", "example.org:8080/"],
    ["http://user:secret@example.org/", "example.org/"],
    ["http://example.org/%7Ejo/%7eal", "example.org/~jo/~al"],
    ["http://example.org/caf%c3%a9 é", "example.org/caf%C3%A9%20%C3%A9"],
    ["http://bücher.example/", "xn--bcher-kva.example/"],
    ["http://example.org/Mercury_%28planet%29", "example.org/Mercury_(planet)"],
    ["http://example.org/?a[]=1|2", "example.org/?a%5B%5D=1%7C2"],
    ["http://example.org/a/./b/../c?#top", "example.org/a/c"],
    [`http://example.org/topic?t=5&sid=${HEX}`, "example.org/topic?t=5"],
    [`http://example.org/topic?s=${HEX}&t=5`, "example.org/topic?t=5"],
    [`http://example.org/topic?t=5&visitor_id=${HEX}`, "example.org/topic?t=5"],
    ["http://example.org/?PHPSESSID=k2jf8", "example.org/"],
    ["http://example.org/index.jsp;jsessionid=A1.node2?p=1", "example.org/?p=1"],
    ["http://example.org/(S(lit3py55t21z5v55vlm25s55))/a.aspx", "example.org/a.aspx"],
    ["http://example.org/a?utm_source=feed&p=2&fbclid=x", "example.org/a?p=2"],
    ["urn:pageinfo:http://example.org/", "urn:pageinfo:http://example.org/"],
    ["ftp://example.org/index.html", "ftp://example.org/index.html"],
    ["not a URL", "not a URL"],
  ])("%s is at %s", (url, address) => {
    expect(addressOf(url)).toBe(address);
  });

  test.each([
    ["topic?t=5", "topic?t=6"],
    ["index.php?id=1", "index.php?id=2"],
    [`?id=${HEX}`, `?id=${HEX.replace("0", "f")}`],
    ["story?sid=17", "story?sid=18"],
    ["?s=acids", "?s=bases"],
    ["talks?session=12", "talks?session=13"],
    ["talks?session=organicchemistrymorning", "talks?session=organicchemistryevening"],
    ["a%2Fb", "a/b"],
    ["?q=a%26b", "?q=a&b"],
    ["Page", "page"],
    ["a", "a/"],
    ["myindex.html", ""],
  ])("%s and %s are two documents", (one, other) => {
    expect(addressOf(`http://example.org/${one}`)).not.toBe(addressOf(`http://example.org/${other}`));
  });

  test("a fragment, which takes the slow path, never changes an address", () => {
    const piece = fc.constantFrom("/", ".", "..", "a", "B", "~", "%7E", "index.html", ":", "@", "=", ",", "+", "1");
    const url = fc.tuple(fc.constantFrom("a.org", "a.b", "127.1", "0x7f", "a-.c"), fc.array(piece));
    fc.assert(
      fc.property(url, ([host, pieces]) => {
        const plain = `http://${host}/${pieces.join("")}`;
        expect(addressOf(`${plain}#x`)).toBe(addressOf(plain));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("an escape means the same in either case", () => {
    for (let byte = 0; byte < 256; byte++) {
      const url = `http://example.org/a%${byte.toString(16).padStart(2, "0")}`;
      expect(addressOf(url.replace(/..$/, (hex) => hex.toUpperCase()))).toBe(addressOf(url));
    }
  });

  test("a very long URL is no trouble", () => {
    const path = "/a".repeat(10_000_000);
    expect(addressOf(`http://example.org${path}`) === `example.org${path}`).toBe(true);
  });
});
