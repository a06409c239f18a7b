import { effect, signal } from "@preact/signals";
import { render } from "preact";
import type { BoundaryData } from "../data.js";
import { embeddedData, storageKey } from "./embedded.js";
import { Desk, type Work } from "./review/desk.js";
import { readStored, store } from "./storage.js";
import { App } from "./views/app.js";
import type { Storing } from "./views/notices.js";

const desk = new Desk(embeddedData() as BoundaryData);
const storing = signal<Storing>("fine");

function restore(): void {
  const stored = readStored(storageKey()) as Partial<Work> | null | undefined;
  desk.work = stored?.version === 1 ? (stored as Work) : undefined;
}

function followAddressBar(): void {
  desk.open(Number(/^#site-(\d+)$/.exec(location.hash)?.[1]) - 1);
  scrollTo(0, 0);
}

restore();
if (desk.work) storing.value = "restored";
effect(() => {
  const { work } = desk;
  if (JSON.stringify(work) === JSON.stringify(readStored(storageKey()))) return;
  storing.value = store(storageKey(), work) ? "fine" : "refused";
});

// Two tabs on one report would otherwise write over each other's work. Work that is in this tab alone stays.
addEventListener("storage", ({ key }) => key === storageKey() && storing.value !== "refused" && restore());
addEventListener("hashchange", followAddressBar);
addEventListener("beforeunload", (event) => {
  const losesMarks = storing.value === "refused" && desk.lookedAt.value.size > 0;
  if (desk.unsaved.value.length > 0 || losesMarks) event.preventDefault();
});
followAddressBar();
render(<App desk={desk} storing={storing} />, document.body);
