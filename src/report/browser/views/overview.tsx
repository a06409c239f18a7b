import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import type { SiteData } from "../../data.js";
import { fromRuns } from "../../runs.js";
import { count, difference, filesText, percent } from "../format.js";
import type { Desk } from "../review/desk.js";
import { nameOf, sizeText } from "../review/pages.js";
import { Meter } from "./figures.js";

export function Overview({ desk }: { desk: Desk }): VNode {
  const { sites, failedSeeds, files } = desk.data;
  const query = useSignal("");
  const doubtful = sites.filter((site) => site.doubtful).length;
  const listed = sites
    .map((site, index) => ({ site, index, text: `${site.seed} ${nameOf(site.seedPage, desk.table)}`.toLowerCase() }))
    .filter(({ text }) => text.includes(query.value.trim().toLowerCase()))
    .sort((a, b) => (a.site.confidence ?? 1) - (b.site.confidence ?? 1));
  return (
    <main>
      <div class="headline">
        <h1>
          {counted(sites.length, "site")}
          {doubtful > 0 && `, ${count(doubtful)} doubtful`}
        </h1>
        <p>
          among {counted(desk.table.all.length, "page")} in <bdi>{filesText(files)}</bdi>
        </p>
      </div>
      {failedSeeds.length > 0 && (
        <section class="card notice">
          <h2>{counted(failedSeeds.length, "seed")} without a site</h2>
          <ul>
            {failedSeeds.map((message) => (
              <li>
                <bdi>{message}</bdi>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="card">
        <div class="card-head">
          <h2>Sites, the least certain first</h2>
          <input
            type="search"
            aria-label="Search sites"
            placeholder="Search sites"
            onInput={({ currentTarget }) => (query.value = currentTarget.value)}
          />
        </div>
        <table class="sites">
          <thead>
            <tr>
              <th>Site</th>
              <th>Confidence</th>
              <th>Pages</th>
              <th class="wide-only">Size</th>
              <th class="wide-only">Against the prefix rule</th>
            </tr>
          </thead>
          <tbody>
            {listed.map(({ site, index }) => (
              <SiteRow key={index} site={site} index={index} desk={desk} />
            ))}
          </tbody>
        </table>
      </section>
    </main>
  );
}

function SiteRow({ site, index, desk }: { site: SiteData; index: number; desk: Desk }): VNode {
  const review = desk.reviews.value.find((review) => review.site === site);
  const changes = review?.changed.value.length ?? 0;
  const inside = review ? desk.table.all.filter((page) => review.corrected.value[page]) : fromRuns(site.inside);
  const members = new Set(inside);
  const among = (runs: SiteData["inside"], wanted: boolean): number =>
    fromRuns(runs).filter((page) => members.has(page) === wanted).length;
  const errors = site.labels ? among(site.labels.inside, false) + among(site.labels.outside, true) : 0;
  return (
    <tr>
      <th scope="row">
        <span class="title">
          <a href={`#site-${index + 1}`}>
            <bdi>{nameOf(site.seedPage, desk.table)}</bdi>
          </a>
          {site.doubtful && <span class="tag error">doubtful</span>}
          {errors > 0 && <span class="tag error">✕ {counted(errors, "label error")}</span>}
          {review && (
            <span class={changes ? "tag changed" : "tag"}>{changes ? counted(changes, "change") : "seen"}</span>
          )}
        </span>
        <bdi class="url quiet">{site.seed}</bdi>
      </th>
      <td class={site.doubtful ? "alert" : ""}>
        {site.confidence !== null && (
          <>
            <Meter fraction={site.confidence} /> {percent(site.confidence)}
          </>
        )}
      </td>
      <td>{count(inside.length)}</td>
      <td class="wide-only">{sizeText(inside, site, desk.table, changes > 0)}</td>
      <td class="wide-only">
        {difference(inside.length - among(site.prefixRule, true), among(site.prefixRule, false))}
      </td>
    </tr>
  );
}
