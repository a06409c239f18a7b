import { render } from "preact";
import type { SitesData } from "../collection-data.js";
import { embeddedData } from "./embedded.js";
import { App } from "./sites/app.js";
import { Choice } from "./sites/choice.js";

const data = embeddedData() as SitesData;
const choice = new Choice(data);

// Without this, a second tab's next tick would wipe out the first tab's.
addEventListener("storage", () => choice.restore());
addEventListener("beforeunload", (event) => {
  if (!choice.isStored.value && choice.ticked.value.size > 0) event.preventDefault();
});
render(<App data={data} choice={choice} />, document.body);
