import { cssReferences } from "./css.js";
import { srcsetReferences } from "./markup/attribute-values.js";
import type { Tag } from "./markup/listener.js";
import type { Span } from "./markup/source.js";
import type { Mentions } from "./mentions.js";
import type { UrlList } from "./url-list.js";

/** Where to put what a page surely loads, and what it may. */
interface Found {
  readonly assets: UrlList;
  readonly mentions: Mentions;
}

/** Reads one attribute of a tag. */
type Loader = (found: Found, value: Span, tag: Tag) => void;

/** The kinds of `<link>` that a browser fetches, as opposed to those that point at a related page. */
const LOADED_RELATION = /stylesheet|icon|preload|manifest|image/i;
/** These name a host, and no file. */
const HOST_RELATION = /dns-prefetch|preconnect/i;
/** `prefetch` names the next page as often as a script. */
const ASSET_FILE = /\.(?:css|m?js|json|woff2?|png|jpe?g|gif|svg|webp|avif)(?:$|[?#])/i;
const SVG_LOADERS = new Set(["use", "image", "feimage", "script"]);
const MEDIA_PARAMETER = /^(?:movie|src|url|filename)$/i;
const META_IMAGE = /^(?:og:image(?::url|:secure_url)?|twitter:image(?::src)?|msapplication-tileimage)$/i;
/** Scripts keep all sorts in `data-` attributes. A file has a slash or an extension, and is no JSON or template. */
const NAMES_FILE = /^(?![^]*[{<])[^]*(?:\/|\.[a-z][a-z\d]{1,4}(?:$|[?#]))/i;

const url: Loader = ({ assets }, value) => assets.add(value);
const srcset: Loader = ({ assets }, value) => assets.addAll(srcsetReferences(value.text()));
const css: Loader = ({ assets }, value) => assets.addAll(cssReferences(value.text()));
const text: Loader = ({ mentions }, value) => mentions.searchSpan(value);

const lazy: Loader = (found, value, tag) =>
  (value.text().includes("url(") ? css : NAMES_FILE.test(value.text()) ? url : text)(found, value, tag);

const href: Loader = (found, value, tag) => {
  if (tag.name === "link") addRelated(found, tag.attribute("rel") ?? "", value);
  else if (tag.name !== "area") (SVG_LOADERS.has(tag.name) ? url : text)(found, value, tag);
};

/** Loads a URL where the tag passes the test. */
function urlIf(test: (tag: Tag) => boolean): Loader {
  return (found, value, tag) => (test(tag) ? url : text)(found, value, tag);
}

const objectData = urlIf((tag) => tag.name === "object");
const parameterValue = urlIf((tag) => tag.name === "param" && MEDIA_PARAMETER.test(tag.attribute("name") ?? ""));
const metaContent = urlIf(
  (tag) => tag.name === "meta" && META_IMAGE.test(tag.attribute("property") ?? tag.attribute("name") ?? ""),
);

/** Any attribute that is not here may mention a file. Those with no loader never do, and are most of a page's. */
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
  ...each("id name alt type role lang target width height aria-label srcdoc xmlns d points", null),
]);

function each(attributes: string, loader: Loader | null): [string, Loader | null][] {
  return attributes.split(" ").map((attribute) => [attribute, loader]);
}

/** Adds all that a browser, or a lazy-loading script, loads for a tag. Of attributes with one name, the first counts. */
export function addAssets(tag: Tag, found: Found): void {
  let met: string[] | undefined;
  for (let position = 0; position < tag.attributeCount; position++) {
    const name = tag.attributeName(position);
    // The commonest attributes of all load nothing.
    if (name === "class" || (name === "href" && tag.name === "a")) continue;
    const load = LOADERS.get(name);
    if (load === undefined) text(found, tag.attributeSpan(position), tag);
    else if (load !== null && !met?.includes(name)) {
      (met ??= []).push(name);
      load(found, tag.attributeSpan(position), tag);
    }
  }
}

/** Adds the target of a `<link>` or of a `Link` header. */
export function addRelated({ assets, mentions }: Found, relation: string, target: Span | string): void {
  if (HOST_RELATION.test(relation)) return;
  const reference = typeof target === "string" ? target : target.text();
  const isLoaded = LOADED_RELATION.test(relation) || (/prefetch/i.test(relation) && ASSET_FILE.test(reference));
  if (isLoaded) assets.add(target);
  else mentions.add(reference.trim());
}
