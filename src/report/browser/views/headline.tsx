import type { VNode } from "preact";
import type { SiteData } from "../../data.js";
import { filesText } from "../format.js";
import { nameOf } from "../review/pages.js";
import type { Review } from "../review/review.js";

export function Headline({ review: { site, table }, files }: { review: Review; files: readonly string[] }): VNode {
  return (
    <div class="headline">
      <h1>
        <bdi>{nameOf(site.seedPage, table)}</bdi>
      </h1>
      <p>
        The site of <bdi class="url">{site.seed}</bdi> in <bdi>{filesText(files)}</bdi>
      </p>
    </div>
  );
}

export function Evidence({ site: { evidence, method, parameters } }: { site: SiteData }): VNode {
  const settings = Object.entries(parameters).map(
    ([name, value]) => `${name} ${typeof value === "number" ? Number(value.toPrecision(6)) : String(value)}`,
  );
  return (
    <section class="why" tabIndex={0}>
      <h2>Why this boundary</h2>
      <ul class="evidence">
        {evidence.map((line) => (
          <li>{line}</li>
        ))}
        <li class="quiet">
          Found by the method <b>{method}</b>
          {settings.length > 0 && `, with ${settings.join(", ")}`}.
        </li>
      </ul>
    </section>
  );
}
