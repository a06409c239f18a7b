import type { UrlList } from "./lists.js";
import type { Span } from "./markup/page-bytes.js";
import type { Tag } from "./markup/tag.js";
import type { Mentions } from "./mentions.js";
import { cssReferences, srcsetReferences } from "./url-syntaxes.js";

/** The kinds of `<link>` that a browser fetches, as opposed to those that point at a related page. */
const LOADED_RELATION = /stylesheet|icon|preload|manifest|image/i;
/** These name a host, and no file. */
const HOST_RELATION = /dns-prefetch|preconnect/i;
/** `prefetch` names the next page as often as a script, so its target is an asset only with one of these extensions. */
const ASSET_FILE = /\.(?:css|m?js|json|woff2?|png|jpe?g|gif|svg|webp|avif)(?:$|[?#])/i;
const SVG_ELEMENTS_THAT_LOAD = new Set(["use", "image", "feimage", "script"]);
const MEDIA_PARAMETER = /^(?:movie|src|url|filename)$/i;
const META_IMAGE = /^(?:og:image(?::url|:secure_url)?|twitter:image(?::src)?|msapplication-tileimage)$/i;
/**
 * Scripts keep all sorts in `data-` attributes. A value names a file if it has a slash or an extension, and is neither
 * JSON nor markup.
 */
const NAMES_FILE = /^(?![^]*[{<])[^]*(?:\/|\.[a-z][a-z\d]{1,4}(?:$|[?#]))/i;

/** Assets are what a page surely loads, and mentions what it may. */
interface References {
  readonly assets: UrlList;
  readonly mentions: Mentions;
}

/** Reads one attribute of a tag. */
type AttributeReader = (found: References, value: Span, tag: Tag) => void;

const asUrl: AttributeReader = ({ assets }, value) => assets.add(value);
const asSrcset: AttributeReader = ({ assets }, value) => assets.addAll(srcsetReferences(value.text()));
const asCss: AttributeReader = ({ assets }, value) => assets.addAll(cssReferences(value.text()));
const asText: AttributeReader = ({ mentions }, value) => mentions.searchSpan(value);

const asLazyUrl: AttributeReader = (found, value, tag) =>
  (value.text().includes("url(") ? asCss : NAMES_FILE.test(value.text()) ? asUrl : asText)(found, value, tag);

const asHref: AttributeReader = (found, value, tag) => {
  if (tag.name === "link") addRelated(found, tag.attribute("rel") ?? "", value);
  else if (tag.name !== "area") (SVG_ELEMENTS_THAT_LOAD.has(tag.name) ? asUrl : asText)(found, value, tag);
};

const asObjectData = asUrlIf((tag) => tag.name === "object");
const asParameterValue = asUrlIf((tag) => tag.name === "param" && MEDIA_PARAMETER.test(tag.attribute("name") ?? ""));
const asMetaContent = asUrlIf(
  (tag) => tag.name === "meta" && META_IMAGE.test(tag.attribute("property") ?? tag.attribute("name") ?? ""),
);

/**
 * An attribute that is not here is searched for mentions. Those with no reader never name a file, and are most of those
 * on a page.
 */
const ATTRIBUTE_READERS = new Map([
  ...rowsFor("src lowsrc poster background", asUrl),
  ...rowsFor("srcset imagesrcset data-srcset data-lazy-srcset data-original-set data-bgset", asSrcset),
  ...rowsFor(
    "data-src data-lazy-src data-lazy data-lazyload data-original data-echo data-poster data-thumb",
    asLazyUrl,
  ),
  ...rowsFor("data-bg data-background data-background-image data-bg-image data-image data-src-retina", asLazyUrl),
  ...rowsFor("href xlink:href", asHref),
  ...rowsFor("style", asCss),
  ...rowsFor("data", asObjectData),
  ...rowsFor("value", asParameterValue),
  ...rowsFor("content", asMetaContent),
  ...rowsFor("id name alt type role lang target width height aria-label srcdoc xmlns d points", null),
]);

/** Adds all that a browser, or a lazy-loading script, loads for a tag. Of attributes with one name, the first counts. */
export function addAssets(tag: Tag, found: References): void {
  let seen: string[] | undefined;
  for (let position = 0; position < tag.attributeCount; position++) {
    const name = tag.attributeName(position);
    // The commonest attributes of all load nothing.
    if (name === "class" || (name === "href" && tag.name === "a")) continue;
    const read = ATTRIBUTE_READERS.get(name);
    if (read === undefined) asText(found, tag.attributeSpan(position), tag);
    else if (read !== null && !seen?.includes(name)) {
      (seen ??= []).push(name);
      read(found, tag.attributeSpan(position), tag);
    }
  }
}

/** Adds the target of a `<link>` or of a `Link` header. */
export function addRelated({ assets, mentions }: References, relation: string, target: Span | string): void {
  if (HOST_RELATION.test(relation)) return;
  const reference = typeof target === "string" ? target : target.text();
  const isLoaded = LOADED_RELATION.test(relation) || (/prefetch/i.test(relation) && ASSET_FILE.test(reference));
  if (isLoaded) assets.add(target);
  else mentions.add(reference.trim());
}

/** Reads the value as a URL if the tag passes the test, and else searches it for mentions. */
function asUrlIf(test: (tag: Tag) => boolean): AttributeReader {
  return (found, value, tag) => (test(tag) ? asUrl : asText)(found, value, tag);
}

function rowsFor(attributes: string, reader: AttributeReader | null): [string, AttributeReader | null][] {
  return attributes.split(" ").map((attribute) => [attribute, reader]);
}
