import { describe, expect, test } from "@jest/globals";
import { redirect } from "../../support/warc.js";
import { bare, campus, designed, handMade, siteIn, sitesIn, under, UNIVERSITY, urlsOf } from "./sites.js";

describe("several seeds", () => {
  const { chemistry, physics, all } = campus();

  test("each get their own site, whoever links to its pages", async () => {
    const sites = await sitesIn(all, under(UNIVERSITY, ["chemistry/", "physics/"]));
    expect(sites).toEqual([urlsOf(chemistry), urlsOf(physics)]);
  });

  test("take their sites out of the one around them", async () => {
    const [outer, inner] = await sitesIn(all, under(UNIVERSITY, ["", "chemistry/"]));
    expect(inner).toEqual(urlsOf(chemistry));
    expect(outer).toEqual(urlsOf(all).filter((url) => !(url in chemistry)));
  });

  test.each([
    ["with a template", chemistry],
    ["without one", handMade(under(`${UNIVERSITY}chemistry/`))],
  ])("in one site %s all get that site", async (_, site) => {
    const sites = await sitesIn(
      { ...all, ...site },
      under(`${UNIVERSITY}chemistry/`, ["", "about.html", "news/first.html"]),
    );
    expect(sites).toEqual([urlsOf(site), urlsOf(site), urlsOf(site)]);
  });
});

describe("a seed that redirects to another domain", () => {
  const SEED = "http://band.example/";
  const HOME = "http://platform.example/";
  const profile = under(HOME, ["band", "band/photos"]);
  const platform = designed([...under(HOME), ...profile, `${HOME}bandit`], { name: "Platform" });

  test("gets only its own pages of a platform", async () => {
    expect(await siteIn(platform, SEED, [redirect(SEED, profile[0])])).toEqual(profile);
  });

  test("gets only its own page of a platform with no template", async () => {
    const pages = { ...handMade([...under(HOME), profile[0]]), [profile[0]]: bare("Band", HOME) };
    expect(await siteIn(pages, SEED, [redirect(SEED, profile[0])])).toEqual([profile[0]]);
  });

  test.each(["", "about.html"])("gets the whole of a site that has moved, from /%s", async (path) => {
    expect(await siteIn(platform, SEED + path, [redirect(SEED + path, HOME + path)])).toEqual(urlsOf(platform));
  });
});
