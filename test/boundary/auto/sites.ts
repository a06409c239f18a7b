// Small sites for the tests of `auto`, each a map from URL to HTML.
import { detect } from "../../../src/jobs/detect.js";
import { response, warcFile } from "../../support/warc.js";

export type Pages = Record<string, string>;

export const SECTIONS = ["", "about.html", "people.html", "news.html", "news/first.html", "news/second.html"];

export const anchors = (links: string[]) => links.map((href) => `<a href="${href}">link</a>`).join("");

/** A page with no template. */
export const bare = (title: string, ...links: string[]) => `<title>${title}</title><p>Text.</p>${anchors(links)}`;

export const under = (root: string, paths = SECTIONS) => paths.map((path) => root + path);

interface Design {
  /** Ends every title. Without it, titles have nothing in common. */
  name?: string;
  theme?: string;
  language?: string;
  /** Links before and after the site's own menu, on every page. */
  banner?: string[];
  footer?: string[];
  /** More links on the home page. */
  mentions?: string[];
  /** More markup at the top of each page. */
  head?: (url: string) => string;
}

/** Pages in one template. The first four are the menu, and the first links to all the others. */
export function designed(urls: string[], design: Design = {}): Pages {
  const { name, theme = "campus", language = "en", banner = [], footer = [], mentions = [], head = () => "" } = design;
  const html = (url: string, index: number) => {
    const heading = `On ${url.replace(/\W+/g, " ").trim()}`;
    return `<html lang="${language}"><title>${name ? `${heading} | ${name}` : heading}</title>
      <link rel="stylesheet" href="http://static.example/${theme}.css">${head(url)}
      <header class="${theme}-banner">${anchors(banner)}</header><nav class="${theme}-menu">${anchors(urls.slice(0, 4))}</nav>
      <main class="${theme}-text">${anchors(index === 0 ? [...urls, ...mentions] : [])}</main>${anchors(footer)}`;
  };
  return Object.fromEntries(urls.map((url, index) => [url, html(url, index)]));
}

/** Pages with no template: a home page that lists the others, which link back to it. */
export function handMade([home, ...others]: string[], mentions: string[] = []): Pages {
  const pages = others.map((url) => [url, bare(`On ${url.replace(/\W+/g, " ")}`, home)]);
  return { [home]: bare(`Home ${home.replace(/\W+/g, " ")}`, ...others, ...mentions), ...Object.fromEntries(pages) };
}

export const recordsOf = (pages: Pages) => Object.entries(pages).map(([url, html]) => response(url, html));

export function detectIn(pages: Pages, seeds: string[], extra: Buffer[] = []) {
  return detect([warcFile([...extra, ...recordsOf(pages)])], { seeds, outsidePages: true });
}

/** The URLs of each seed's site, sorted. */
export async function sitesIn(pages: Pages, seeds: string[], extra: Buffer[] = []) {
  const { sites } = await detectIn(pages, seeds, extra);
  return sites.map((site) => site.pages.map(({ url }) => url).sort());
}

export const siteIn = async (pages: Pages, seed: string, extra: Buffer[] = []) =>
  (await sitesIn(pages, [seed], extra))[0];

export const urlsOf = (...parts: Pages[]) => parts.flatMap((pages) => Object.keys(pages)).sort();

export const UNIVERSITY = "http://www.uni.example/";

/** A university's own pages and three departments in folders, all in one template and under one banner. */
export function campus(nameOf: (subject: string) => string | undefined = (subject) => `${subject} | Uni`) {
  const department = (subject: string, mentions: string[]) =>
    designed(under(`${UNIVERSITY}${subject}/`), { name: nameOf(subject), banner: [UNIVERSITY], mentions });
  const chemistry = department("chemistry", [`${UNIVERSITY}physics/people.html`]);
  const physics = department("physics", [`${UNIVERSITY}chemistry/`]);
  const history = department("history", []);
  const centre = designed(under(UNIVERSITY, ["", "study.html", "visit.html", "jobs.html", "maps.html"]), {
    name: nameOf("centre") && "Uni",
    mentions: under(UNIVERSITY, ["chemistry/", "physics/", "history/"]),
  });
  return { chemistry, physics, history, centre, all: { ...centre, ...chemistry, ...physics, ...history } };
}
