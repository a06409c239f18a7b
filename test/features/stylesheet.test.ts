import { expect, test } from "@jest/globals";
import { stylesheetAssets } from "../../src/features/references.js";
import { FOLDER, inFolder } from "./pages.js";

test.each([
  [`@import "a"; @IMPORT url(b) print; @import/**/'c' supports(content: "no");`, ["a", "b", "c"]],
  [`p { background: URL( a ), url('b)'), url("a") }`, ["a", "b)"]],
  [`@font-face { src: url(a?#iefix) format("eot"), local("no"), url(b) }`, ["a?", "b"]],
  [`p { background: -webkit-image-set("a" 1x, url("b") 2x, "c" type("image/avif")); content: "no" }`, ["a", "b", "c"]],
  [String.raw`p { background: url(a\(1\).png), url("\62 \000063\"") }`, ["a(1).png", "bc%22"]],
  [`p { background: url("a\\\nb") }`, ["ab"]],
  [`/* url(no) */ p::before { content: "url(no) /*"; background: url(a/*b) }`, ["a/*b"]],
  [String.raw`.it\'s { background: url(a) }`, ["a"]],
  [`p { content: "never closed\n; background: url(a) }`, ["a"]],
  [`@namespace svg url(http://www.w3.org/2000/svg); p { fill: url(#own); mask: url(); cursor: my-url(no) }`, []],
  [`p { background: url("data:image/svg+xml,<use href='no' fill='url(no)'/>") }`, []],
  [`p { background: url(cut`, ["cut"]],
])("%s loads %j", (css, names) => {
  expect(stylesheetAssets(`${FOLDER}site.css`, Buffer.from(css), undefined)).toEqual(inFolder(...names));
});

test("a stylesheet is read in the charset that it declares", () => {
  const css = Buffer.from(`@charset "iso-8859-1"; p { background: url(é) }`, "latin1");
  expect(stylesheetAssets(`${FOLDER}site.css`, css, undefined)).toEqual(inFolder("%C3%A9"));
});
