import { describe, expect, test } from "@jest/globals";
import { redirect } from "../../support/warc.js";
import { bare, campus, designed, detectIn, handMade, siteIn, sitesIn, under, UNIVERSITY, urlsOf } from "./sites.js";

const CLUB = "http://club.example/";
const BLOG = `${CLUB}blog/`;
const blog = designed(under(BLOG), { name: "Musings", theme: "blog" });

describe("several seeds", () => {
  const { chemistry, physics, all } = campus();

  test("each get their own site, whoever links to its pages", async () => {
    const sites = await sitesIn(all, under(UNIVERSITY, ["chemistry/", "physics/"]));
    expect(sites).toEqual([urlsOf(chemistry), urlsOf(physics)]);
  });

  test("take their sites out of the one around them", async () => {
    const club = designed(under(CLUB), { name: "Club" });
    expect(await siteIn({ ...club, ...blog }, CLUB)).toEqual(urlsOf(club, blog));
    expect(await sitesIn({ ...club, ...blog }, [CLUB, BLOG])).toEqual([urlsOf(club), urlsOf(blog)]);
  });

  test("take along all that lies in their folders", async () => {
    const club = designed(under(CLUB), { name: "Club", mentions: [`${CLUB}ada/`] });
    const ada = { [`${CLUB}ada/`]: bare("Ada"), ...handMade(under(`${CLUB}ada/trips/`, ["a", "b", "c"])) };
    expect(await sitesIn({ ...club, ...ada }, [CLUB, `${CLUB}ada/`])).toEqual([urlsOf(club), urlsOf(ada)]);
  });

  test("change no alternative's id, and offer the site as it is without them", async () => {
    const pages = { ...designed(under(CLUB), { name: "Club" }), ...blog, [`http://www2.club.example/`]: bare("Old") };
    const [alone] = (await detectIn(pages, [BLOG])).sites;
    const [among] = (await detectIn(pages, [BLOG, CLUB])).sites;
    const idsOf = (site: typeof alone) => site.alternatives.map(({ id, pageCount }) => [id, pageCount]);
    expect(idsOf(alone)).toEqual([
      [1, 6],
      [2, 13],
    ]);
    expect(idsOf(among)).toEqual([
      [2, 13],
      [3, 12],
    ]);
  });

  test("settle a doubt", async () => {
    const manuals = ["Engine", "Gearbox"].map((part) =>
      designed(under(`${CLUB}${part}/`), { name: `The Acme ${part} Manual` }),
    );
    const { warnings } = await detectIn({ ...manuals[0], ...manuals[1] }, under(CLUB, ["Engine/", "Gearbox/"]));
    expect(warnings).toEqual([]);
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
