import { render } from "preact";
import type { BoundaryData } from "../data.js";
import { embeddedData } from "./embedded.js";
import { Desk } from "./review/desk.js";
import { App } from "./views/app.js";

const desk = new Desk(embeddedData() as BoundaryData);

function followAddressBar(): void {
  desk.open(Number(/^#site-(\d+)$/.exec(location.hash)?.[1]) - 1);
  scrollTo(0, 0);
}

addEventListener("hashchange", followAddressBar);
addEventListener("beforeunload", (event) => {
  if (desk.unsaved.value) event.preventDefault();
});
followAddressBar();
render(<App desk={desk} />, document.body);
