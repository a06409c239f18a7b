import { cssReferences } from "./css.js";
import { srcsetReferences } from "./markup/attribute-values.js";
import type { Tag } from "./markup/listener.js";
import type { UrlList } from "./url-list.js";

/** Adds what one attribute of a tag loads. */
type Loader = (assets: UrlList, value: string, tag: Tag) => void;

/** The kinds of `<link>` that a browser fetches, as opposed to those that point at a related page. */
const LOADED_RELATION = /stylesheet|icon|preload|manifest|image/i;
/** `prefetch` names the next page as often as a script. */
const ASSET_FILE = /\.(?:css|m?js|json|woff2?|png|jpe?g|gif|svg|webp|avif)(?:$|[?#])/i;
const SVG_LOADERS = new Set(["use", "image", "feimage", "script"]);
const MEDIA_PARAMETER = /^(?:movie|src|url|filename)$/i;
const META_IMAGE = /^(?:og:image(?::url|:secure_url)?|twitter:image(?::src)?|msapplication-tileimage)$/i;
/** Scripts keep all sorts in `data-` attributes. A file has a slash or an extension, and is no JSON or template. */
const NAMES_FILE = /^(?![^]*[{<])[^]*(?:\/|\.[a-z][a-z\d]{1,4}(?:$|[?#]))/i;

const url: Loader = (assets, value) => assets.add(value);
const srcset: Loader = (assets, value) => assets.addAll(srcsetReferences(value));
const css: Loader = (assets, value) => assets.addAll(cssReferences(value));

const lazy: Loader = (assets, value, tag) => {
  if (value.includes("url(")) css(assets, value, tag);
  else if (NAMES_FILE.test(value)) assets.add(value);
};

const href: Loader = (assets, value, tag) => {
  if (tag.name === "link" ? isLoaded(tag.attribute("rel") ?? "", value) : SVG_LOADERS.has(tag.name)) assets.add(value);
};

const objectData: Loader = (assets, value, tag) => {
  if (tag.name === "object") assets.add(value);
};

const parameterValue: Loader = (assets, value, tag) => {
  if (tag.name === "param" && MEDIA_PARAMETER.test(tag.attribute("name") ?? "")) assets.add(value);
};

const metaContent: Loader = (assets, value, tag) => {
  if (tag.name === "meta" && META_IMAGE.test(tag.attribute("property") ?? tag.attribute("name") ?? ""))
    assets.add(value);
};

function isLoaded(relation: string, reference: string): boolean {
  return LOADED_RELATION.test(relation) || (/(?<!dns-)prefetch/i.test(relation) && ASSET_FILE.test(reference));
}

const LOADERS = new Map([
  ...each("src lowsrc poster background", url),
  ...each("srcset imagesrcset data-srcset data-lazy-srcset data-original-set data-bgset", srcset),
  ...each("data-src data-lazy-src data-lazy data-lazyload data-original data-echo data-poster data-thumb", lazy),
  ...each("data-bg data-background data-background-image data-bg-image data-image data-src-retina", lazy),
  ...each("href xlink:href", href),
  ...each("style", css),
  ...each("data", objectData),
  ...each("value", parameterValue),
  ...each("content", metaContent),
]);

function each(attributes: string, loader: Loader): [string, Loader][] {
  return attributes.split(" ").map((attribute) => [attribute, loader]);
}

/** Adds all that a browser, or a lazy-loading script, loads for a tag. Of attributes with one name, the first counts. */
export function addAssets(tag: Tag, assets: UrlList): void {
  let met: string[] | undefined;
  for (let position = 0; position < tag.attributeCount; position++) {
    const name = tag.attributeName(position);
    // The commonest attribute of all loads nothing.
    if (name === "href" && tag.name === "a") continue;
    const load = LOADERS.get(name);
    if (load === undefined || met?.includes(name)) continue;
    (met ??= []).push(name);
    load(assets, tag.attributeValue(position), tag);
  }
}
