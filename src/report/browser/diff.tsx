// The report of `diff`. In diff/, front-page.tsx lists the sites, site.tsx shows one, and folders.tsx its changes.
import { signal } from "@preact/signals";
import { render, type VNode } from "preact";
import type { DiffData } from "../collection-data.js";
import { FrontPage } from "./diff/front-page.js";
import { SiteView, Steps } from "./diff/site.js";
import { embeddedData } from "./page-io.js";
import { Masthead } from "./parts.js";

const data = embeddedData() as DiffData;
const hasFrontPage = data.sites.length !== 1 || data.failedSeeds.length > 0;
const query = signal("");

/** The open site's index in the list, as the address bar has it. */
function indexInAddressBar(): number | undefined {
  const index = hasFrontPage ? Number(/^#site-(\d+)$/.exec(location.hash)?.[1]) - 1 : 0;
  return index in data.sites ? index : undefined;
}

function App({ index }: { index: number | undefined }): VNode {
  return (
    <>
      <Masthead>{hasFrontPage && index !== undefined && <Steps index={index} total={data.sites.length} />}</Masthead>
      {index === undefined ? (
        <FrontPage data={data} query={query} />
      ) : (
        <SiteView key={index} data={data} site={data.sites[index]} firstQuery={query.peek()} />
      )}
    </>
  );
}

let current = indexInAddressBar();
render(<App index={current} />, document.body);

addEventListener("hashchange", () => {
  const previous = current;
  current = indexInAddressBar();
  render(<App index={current} />, document.body);
  scrollTo(0, 0);
  // The focus stays on Next and Previous. Else it goes back to the row of the site just left, or to the heading.
  if (document.activeElement?.closest("nav")) return;
  const row = current === undefined && previous !== undefined ? `main a[href="#site-${previous + 1}"]` : "h1";
  (document.querySelector<HTMLElement>(row) ?? document.querySelector("h1"))?.focus();
});
