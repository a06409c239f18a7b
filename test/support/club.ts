// A small site whose pages, template and crawl a test can change one at a time.
import { diff, type DiffOptions } from "../../src/index.js";
import { response, warcFile } from "./warc.js";

export const CLUB = "http://club.example/";

/** The HTML of each page's own content, by its path. */
export type Contents = Record<string, string>;

const WORDS = "oak river stone lantern meadow harbour quill ember willow copper thistle marble otter saddle".split(" ");

/** Three sentences that no other number gives. They have no digits. */
export function prose(number: number) {
  const tag = [...String(number)].map((digit) => WORDS[Number(digit)]).join(" ");
  return ["We met at the", "Nobody had seen the", "Afterwards we mended the"]
    .map((opening, at) => `${opening} ${tag} by the old ${WORDS[(number + at) % WORDS.length]}.`)
    .join(" ");
}

export function clubContents(count = 12): Contents {
  const paths = ["", ...Array.from({ length: count - 1 }, (_, at) => `page-${at + 1}.html`)];
  return Object.fromEntries(paths.map((path, at) => [path, `<p>${prose(at)}</p>`]));
}

export interface Look {
  /** Tables and no HTML5, so that no markup says what is template. */
  isOld?: boolean;
  root?: string;
  name?: string;
  side?: (path: string) => string;
  footer?: (path: string) => string;
  /** What the menu lists. Default: every page. */
  menu?: string[];
}

export function clubPages(contents: Contents, look: Look = {}) {
  const { isOld, root = CLUB, name = "Rowing Club", side = () => "", footer = () => "All rights reserved." } = look;
  const menu = (look.menu ?? Object.keys(contents)).map((path) => `<li><a href="${root}${path}">${path || "Home"}</a>`);
  return Object.entries(contents).map(([path, content]) => {
    const body = isOld
      ? `<table><tr><td><ul>${menu.join("")}</ul>${side(path)}<hr>Sponsors<td>${content}</table><center>${footer(path)}</center>`
      : `<nav><ul>${menu.join("")}</ul></nav><main>${content}</main><aside>${side(path)}</aside><footer>${footer(path)}</footer>`;
    return response(root + path, `<title>${name}</title><link rel="stylesheet" href="/club.css">${body}`);
  });
}

export async function diffOf(before: Buffer[], after: Buffer[], options: DiffOptions = {}) {
  const result = await diff(warcFile(before), warcFile(after), { seeds: [CLUB], ...options });
  const [site] = result.sites;
  return { ...result, site, codes: site.review.map(({ code }) => code) };
}

export const without = (contents: Contents, ...paths: string[]) =>
  Object.fromEntries(Object.entries(contents).filter(([path]) => !paths.includes(path)));
