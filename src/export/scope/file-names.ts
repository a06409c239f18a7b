// What the names in a file's URL say of its type, and of where the site's next files will be.
import { folderOf, foldersOf, hostRootOf, pathOf } from "../../url/address.js";

/** A network of sites, such as WordPress's, gives each a numbered folder in one of these: `uploads/sites/2/`. */
const SITE_FOLDER = /^[^?]*?\/(?:sites?|blogs(?:\.dir)?|portals|users|accounts|tenants)\/\d+\//i;

const UPLOADS_FOLDER = /\/(?:uploads?|files|fileadmin|media|attachments)\//i;
const CODE_FOLDER = /^[^?]*?\/(?:assets|_?static|_next|dist|themes|plugins|wp-includes)\//i;

/** Not `media`, `themes` or `downloads`, which are also names for sections of pages. */
const FILES_FOLDER = /\/(?:uploads?|files|fileadmin|assets|_?static|_next|wp-content|wp-includes|images|img|css|js)\//i;
const FILES_HOST = /(?:^|[.-])(?:cdn|files?|static|assets|uploads?|downloads?|storage|s3|blob|cloudfront)\d*[.-]/;
const PLAYER = /^(?:player|embed)\.|\/(?:embed|player)[/?]/i;

/** Each finds where the part of a name starts that differs from one month, release or build to the next. */
const DATE = /(?<=(?:^|[a-z_-])(?:19|20))\d\d(?:\d\d){0,2}(?:$|[-_.])/i;
const VERSION = /(?<=^|^v|[@_-]v?)\d+\.\d|(?<=^v|^version)\d+$/i;
const WORD = /[a-z\d]{7,}/gi;

/** What people upload and link to. Cameras and scanners write some of these in capitals. */
export const DOCUMENT_EXTENSIONS: readonly string[] = [
  "pdf PDF doc docx xls xlsx ppt pptx odt ods odp rtf txt csv epub zip gz",
  "jpg JPG jpeg png PNG gif svg webp avif tif tiff mp3 m4a ogg wav mp4 m4v mov webm vtt",
].flatMap((line) => line.split(" "));

/** What pages load, beside those. */
export const ASSET_EXTENSIONS: readonly string[] = "css js mjs json ico woff woff2 ttf otf eot".split(" ");

const KNOWN_EXTENSIONS = new Set([...DOCUMENT_EXTENSIONS, ...ASSET_EXTENSIONS]);

/** The extensions of pages, and of programs that can answer with one. */
const PAGE_EXTENSION = /^(?:[psx]?html?|php\d?|as[hp]x?|jspx?|cf[cm]|cgi|pl|do|action)$/i;

/** The extension of the name in a key or an address, or "". */
export function extensionOf(key: string): string {
  const path = pathOf(key);
  return /\.((?=\d*[a-z])[a-z\d]{1,12})\0?$/i.exec(path.slice(path.lastIndexOf("/") + 1))?.[1] ?? "";
}

/** Whether its name alone shows that it is no page. */
export function isNamedAsFile(key: string): boolean {
  return KNOWN_EXTENSIONS.has(extensionOf(key).toLowerCase());
}

export function isNamedAsDocument(key: string): boolean {
  return DOCUMENT_EXTENSIONS.includes(extensionOf(key).toLowerCase());
}

export function isFileExtension(extension: string): boolean {
  return extension !== "" && !PAGE_EXTENSION.test(extension);
}

/**
 * The start of a name that its successors will share, as `report-20` of `report-2026.pdf`. Undefined if nothing in it
 * is likely to change.
 */
export function stableStart(name: string): string | undefined {
  const starts = [name.search(DATE), name.search(VERSION), hashStart(name)].filter((start) => start >= 0);
  return starts.length > 0 ? name.slice(0, Math.min(...starts)) : undefined;
}

/** Hexadecimal, or with letters and digits mixed as no word has them. */
function hashStart(name: string): number {
  const isHash = (word: string): boolean =>
    word.search(DATE) !== 2 && (/^[a-f]*\d[\da-f]*$/i.test(word) || word.split(/\d+/).length > 3);
  return [...name.matchAll(WORD)].find(([word]) => isHash(word))?.index ?? -1;
}

/**
 * A file's folder, cut short where it will change: `uploads/2026/07/` gives `uploads/20`, and `lib@1.9.4/dist/` gives
 * `lib@`. `isSeries` tells whether a folder has several numbered folders of the site's files, since a lone number may
 * name the site.
 */
export function stablePrefix(key: string, isSeries: (folder: string) => boolean): string {
  const folders = foldersOf(key);
  const names = folders.slice(1).map((folder, at) => folder.slice(folders[at].length, -1));
  const starts = names.map((name, at) => {
    const isShard = /^[\da-f]{1,2}$/.test(name) && /^[\da-f]{2}$/.test(names[at + 1] ?? "");
    return stableStart(name) ?? (isShard || (/^\d+$/.test(name) && isSeries(folders[at])) ? "" : undefined);
  });
  // A date wins over an earlier hash: in `a1b2c3d4/2026/`, the hash is an account's name and will not change.
  const dated = starts.findIndex((start) => start === "20");
  const cut = dated >= 0 ? dated : starts.findIndex((start) => start !== undefined);
  return siteFolderOf(key) ?? (cut < 0 ? folderOf(key) : folders[cut] + String(starts[cut]));
}

/** The folder of one site in a network, such as `uploads/sites/2/`, if the file is in one. */
export function siteFolderOf(key: string): string | undefined {
  return SITE_FOLDER.exec(key)?.[0];
}

/** The folder that holds those of all the sites in the file's network. */
export function networkFolderOf(key: string): string | undefined {
  const folder = siteFolderOf(key);
  return folder && folderOf(folder.slice(0, -1));
}

/** The `/~name` that it is in, or "". */
export function personalFolderOf(address: string): string {
  return /^[^/]*(\/~[^/?]+)/.exec(address)?.[1] ?? "";
}

/** The top of the theme, plugins or build that the file belongs to, where folders come and go with each update. */
export function codeFolderOf(key: string): string | undefined {
  return CODE_FOLDER.exec(key)?.[0];
}

/** Whether it lies where editors put pictures, and so where they will put documents. */
export function isUpload(key: string): boolean {
  return siteFolderOf(key) !== undefined || UPLOADS_FOLDER.test(folderOf(key));
}

export function isFilesFolder(prefix: string): boolean {
  return FILES_FOLDER.test(prefix);
}

export function isFilesHost(address: string): boolean {
  return FILES_HOST.test(hostRootOf(address));
}

/** Whether it is where a service keeps what other sites show in frames, as `player.vimeo.com/`. */
export function isPlayer(prefix: string): boolean {
  return PLAYER.test(prefix);
}
