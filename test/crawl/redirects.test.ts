import { expect, test } from "@jest/globals";
import { load, loadRecords, upTo } from "../support/crawl.js";
import { page, redirect, response, warcFile } from "../support/warc.js";

const A = "http://a.example/";

test("links follow a chain of redirects, and so do the tokens of the hyperlinks group", async () => {
  const file = warcFile([
    page(A, "Home", ["Old", "dir/", "elsewhere"]),
    redirect(`${A}Old`, "/dir#top"),
    redirect(`${A}dir`, "dir/"),
    page(`${A}dir/`, "Folder"),
  ]);
  const { linksOf, redirectsOf, tokensOf } = await load([file], { extraction: { groups: ["hyperlinks"] } });
  expect(linksOf(A)).toEqual([`${A}dir/`]);
  expect(redirectsOf(`${A}Old`)).toEqual([`${A}dir`]);
  expect(tokensOf(A, "hyperlinks")).toEqual([
    [`${A}dir/`, 2],
    [`${A}elsewhere`, 1],
  ]);
});

test("a redirect from http to https is no loop, and what follows it counts", async () => {
  const { redirectsOf, landingOf, codes } = await loadRecords([
    redirect(A, "https://a.example/"),
    redirect("https://a.example/", "https://www.a.example/"),
  ]);
  expect([redirectsOf(A), landingOf(A), codes]).toEqual([["https://www.a.example/"], "https://www.a.example/", []]);
});

test("a chain ends at the first page, though another capture of that page redirects", async () => {
  const records = [
    redirect(`${A}1`, "2"),
    redirect(`${A}2`, "login"),
    page(`${A}2`, "Two"),
    page(`${A}login`, "Login"),
  ];
  expect((await loadRecords(records)).landingOf(`${A}1`)).toBe(`${A}2`);
});

test("a detour that sets a cookie and comes back is no loop", async () => {
  const records = [redirect(A, "cookie"), redirect(`${A}cookie`, "/"), redirect(A, "home"), page(`${A}home`, "Home")];
  const { landingOf, codes } = await loadRecords(records);
  expect([landingOf(A), landingOf(`${A}cookie`), codes]).toEqual([`${A}home`, `${A}home`, []]);
});

test("a loop is reported once, with its place", async () => {
  const file = warcFile([redirect(`${A}x`, "y"), redirect(`${A}y`, "x"), redirect(`${A}into`, "y")]);
  const { warnings, landingOf } = await load([file]);
  expect(warnings).toMatchObject([{ code: "redirect-loop", file, offset: 0 }]);
  expect(landingOf(`${A}into`)).toBe(`${A}into`);
});

test("spellings of one address that only redirect to each other are a loop", async () => {
  const secure = "https://a.example/";
  expect((await loadRecords([redirect(A, secure)])).codes).toEqual([]);
  expect((await loadRecords([redirect(A, secure), redirect(secure, A)])).codes).toEqual(["redirect-loop"]);
  expect((await loadRecords([redirect(A, A)])).codes).toEqual(["redirect-loop"]);
  expect((await loadRecords([redirect(A, A), page(A, "With the cookie")])).codes).toEqual([]);
});

test("a chain past the limit is reported and not followed", async () => {
  const chain = upTo(51).map((step) => redirect(`${A}${step}`, String(step + 1)));
  const { codes, landingOf } = await loadRecords([...chain, page(`${A}51`, "End")]);
  expect([landingOf(`${A}1`), landingOf(`${A}0`), codes]).toEqual([`${A}51`, `${A}0`, ["long-redirect-chain"]]);
});

test("a Location header is no redirect where the status says otherwise, or where it is no URL", async () => {
  const { redirectsOf } = await loadRecords([
    response(`${A}made`, "", { status: "201 Created", headers: "Location: /new\r\n" }),
    redirect(`${A}bad`, "http://["),
  ]);
  expect([redirectsOf(`${A}made`), redirectsOf(`${A}bad`)]).toEqual([[], []]);
});
