import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { Masthead } from "../masthead.js";
import type { Desk } from "../review/desk.js";
import { FrontPage } from "./front-page.js";
import { Notices, type Storing } from "./notices.js";
import { SiteView } from "./site.js";
import { Toolbar } from "./toolbar.js";

export function App({ desk, storing }: { desk: Desk; storing: Signal<Storing> }): VNode {
  const review = desk.current.value;
  return (
    <div class={desk.task.value}>
      <Masthead>
        <Toolbar desk={desk} />
      </Masthead>
      {review ? <SiteView key={review.site.seed} review={review} desk={desk} /> : <FrontPage desk={desk} />}
      <Notices desk={desk} storing={storing} />
    </div>
  );
}
