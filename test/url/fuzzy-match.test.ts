import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { getSurt } from "warcio/utils";
import { canonicalKey, submissionOf } from "../../src/url/canonical-key.js";
import { CaptureMatcher } from "../../src/url/fuzzy-match.js";

// The keys are those that the Python package surt 0.3.1 gives, which pywb uses.
test.each([
  ["https://www.Example.org/", "org,example)/"],
  ["http://www2.example.org:8080/History/", "org,example:8080)/history"],
  ["http://example.org:80/a//b/../c/#top", "org,example)/a/c"],
  ["http://user:word@example.org./Quay%2C_1900.png", "org,example)/quay,_1900.png"],
  ["http://example.org/a b/caf%C3%A9%2520?", "org,example)/a%20b/caf%c3%a9%20"],
  ["http://example.org/?b=2&a-b=1&a=%7C&a", "org,example)/?a&a=|&a-b=1&b=2"],
  ["http://example.org/50%?q=%23", "org,example)/50%25?q=%23"],
  ["http://example.org/?PHPSESSID=0123456789abcdef0123456789abcdef&t=5", "org,example)/?t=5"],
  ["http://example.org/(S(4hqa0555fwsecu455xqckv45))/a.aspx", "org,example)/a.aspx"],
  ["urn:view:http://A.example/X/", "urn:view:http://a.example/x"],
  ["file:///screenshot.png", "file:/screenshot.png"],
  ["http://bücher.example/", "example,xn--bcher-kva)/"],
])("the key of %s", (url, key) => expect(canonicalKey(url)).toBe(key));

test("URLs that ReplayWeb.page takes for one have one key", () => {
  const word = fc.stringMatching(/^[a-c,~]{1,3}$/);
  const parameters = fc.array(fc.tuple(word, word).map((pair) => pair.join("=")));
  fc.assert(
    fc.property(word, parameters, (path, query) => {
      const urls = [`http://a.example/${path}?${query.join("&")}`];
      urls.push(`https://www.a.example/${path.toUpperCase()}?${query.toReversed().join("&")}`);
      expect(getSurt(urls[0])).toBe(getSurt(urls[1]));
      expect(canonicalKey(urls[0])).toBe(canonicalKey(urls[1]));
    }),
    { seed: 11 },
  );
});

test("a POST's body is folded into its URL", () => {
  const { url } = submissionOf("http://a.example/api", "POST", "application/json", Buffer.from('{"q":{"id":7}}'));
  expect(url).toBe("http://a.example/api?__wb_method=POST&id=7");
});

const CAPTURED = ["a.css?ver=1", "load?x=a,b&y=1", "load?x=c&y=1", "feed?_=1&id=4", "feed?_=2&id=5", "photo?id=7"];
const matcher = new CaptureMatcher([...CAPTURED.keys()], (at) => `http://cdn.example/${CAPTURED[at]}`);

test.each([
  ["load?y=1&x=a%2Cb", ["load?x=a,b&y=1"], false],
  ["a.css?ver=2", ["a.css?ver=1"], false],
  ["a.css", ["a.css?ver=1"], false],
  ["feed?id=5&_=999", ["feed?_=2&id=5"], false],
  ["load?x=c&y=2", ["load?x=c&y=1"], true],
  ["photo?id=5", ["photo?id=7"], true],
])("%s is answered with %j", (name, names, isLoose) => {
  const captures = names.map((each) => CAPTURED.indexOf(each));
  expect(matcher.match(`https://cdn.example/${name}`)).toEqual({ captures, isLoose });
});

test("another path is no match", () => {
  expect(matcher.match("http://cdn.example/b.css?ver=1").captures).toEqual([]);
});
