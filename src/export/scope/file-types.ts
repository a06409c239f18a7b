import { pathOf } from "../../url/folders.js";

/** What people upload and link to. Cameras and scanners write some of these in capitals. */
export const DOCUMENT_EXTENSIONS: readonly string[] = [
  "pdf PDF doc docx xls xlsx ppt pptx odt ods odp rtf txt csv epub zip gz",
  "jpg JPG jpeg png PNG gif svg webp avif tif tiff mp3 m4a ogg wav mp4 m4v mov webm vtt",
].flatMap((line) => line.split(" "));

/** What pages load, beside those. */
export const ASSET_EXTENSIONS: readonly string[] = "css js mjs json ico woff woff2 ttf otf eot".split(" ");

const KNOWN = new Set([...DOCUMENT_EXTENSIONS, ...ASSET_EXTENSIONS]);

/** Those of pages, and of programs that can answer with one. */
const PAGE_EXTENSION = /^(?:[psx]?html?|php\d?|as[hp]x?|jspx?|cf[cm]|cgi|pl|do|action)$/i;

/** Of the name in a key or an address, or "". */
export function extensionOf(key: string): string {
  const path = pathOf(key);
  return /\.((?=\d*[a-z])[a-z\d]{1,12})\0?$/i.exec(path.slice(path.lastIndexOf("/") + 1))?.[1] ?? "";
}

/** Whether its name alone shows that it is no page. */
export function isNamedAsFile(key: string): boolean {
  return KNOWN.has(extensionOf(key).toLowerCase());
}

export function isNamedAsDocument(key: string): boolean {
  return DOCUMENT_EXTENSIONS.includes(extensionOf(key).toLowerCase());
}

export function canNameFiles(extension: string): boolean {
  return extension !== "" && !PAGE_EXTENSION.test(extension);
}
