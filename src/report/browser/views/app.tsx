import type { VNode } from "preact";
import { Masthead } from "../masthead.js";
import type { Desk } from "../review/desk.js";
import { Overview } from "./overview.js";
import { SiteView } from "./site.js";
import { Toolbar } from "./toolbar.js";

export function App({ desk }: { desk: Desk }): VNode {
  const review = desk.current.value;
  return (
    <>
      <Masthead>
        {review && desk.hasOverview && <a href="#">← All sites</a>}
        <Toolbar desk={desk} />
      </Masthead>
      {review ? <SiteView key={review.site.seed} review={review} data={desk.data} /> : <Overview desk={desk} />}
    </>
  );
}
