import { signal } from "@preact/signals";
import { render, type VNode } from "preact";
import type { DiffData } from "../collection-data.js";
import { FrontPage } from "./diff/front-page.js";
import { SiteView, Steps } from "./diff/site.js";
import { embeddedData } from "./embedded.js";
import { Masthead } from "./masthead.js";

const data = embeddedData() as DiffData;
const hasFrontPage = data.sites.length !== 1 || data.failedSeeds.length > 0;
const query = signal("");

/** The open site's place in the list, as the address bar has it. */
function placeInAddressBar(): number | undefined {
  const place = hasFrontPage ? Number(/^#site-(\d+)$/.exec(location.hash)?.[1]) - 1 : 0;
  return place in data.sites ? place : undefined;
}

function App({ place }: { place: number | undefined }): VNode {
  return (
    <>
      <Masthead>{hasFrontPage && place !== undefined && <Steps place={place} total={data.sites.length} />}</Masthead>
      {place === undefined ? (
        <FrontPage data={data} query={query} />
      ) : (
        <SiteView key={place} data={data} site={data.sites[place]} firstQuery={query.peek()} />
      )}
    </>
  );
}

let current = placeInAddressBar();
render(<App place={current} />, document.body);

addEventListener("hashchange", () => {
  const previous = current;
  current = placeInAddressBar();
  render(<App place={current} />, document.body);
  scrollTo(0, 0);
  // The focus stays on Next and Previous. Else it goes back to the row of the site just left, or to the heading.
  if (document.activeElement?.closest("nav")) return;
  const row = current === undefined && previous !== undefined ? `main a[href="#site-${previous + 1}"]` : "h1";
  (document.querySelector<HTMLElement>(row) ?? document.querySelector("h1"))?.focus();
});
