// The boundary report of `detect` and `filter`, in which a person corrects archives or labels pages.
//
// Its state is in boundary/. The Workspace has a SiteEditor for each site, and that has two Markings: Corrections and a
// Labelling. They tick rows of the RowTable, which holds the crawl's pages and documents. overrides-download.ts writes
// the corrections out, and listing.ts filters the list. boundary/views/ and boundary/map/ draw all this.
import { effect, signal, type Signal } from "@preact/signals";
import { render, type VNode } from "preact";
import type { BoundaryData } from "../boundary-data.js";
import { FrontPage } from "./boundary/views/front-page.js";
import { Notices, type StorageState } from "./boundary/views/notices.js";
import { SiteView } from "./boundary/views/site.js";
import { Toolbar } from "./boundary/views/toolbar.js";
import { Workspace, type Work } from "./boundary/workspace.js";
import { embeddedData, readStored, storageKey, store } from "./page-io.js";
import { Masthead } from "./parts.js";

const workspace = new Workspace(embeddedData() as BoundaryData);
const storage = signal<StorageState>("fine");

function App({ workspace, storage }: { workspace: Workspace; storage: Signal<StorageState> }): VNode {
  const editor = workspace.current.value;
  return (
    <div class={workspace.task.value}>
      <Masthead>
        <Toolbar workspace={workspace} />
      </Masthead>
      {editor ? (
        <SiteView key={editor.site.seed} editor={editor} workspace={workspace} />
      ) : (
        <FrontPage workspace={workspace} />
      )}
      <Notices workspace={workspace} storage={storage} />
    </div>
  );
}

function restore(): void {
  const stored = readStored(storageKey()) as Partial<Work> | null | undefined;
  workspace.work = stored?.version === 1 ? (stored as Work) : undefined;
}

function followAddressBar(): void {
  workspace.open(Number(/^#site-(\d+)$/.exec(location.hash)?.[1]) - 1);
  scrollTo(0, 0);
}

restore();
if (workspace.work) storage.value = "restored";
effect(() => {
  const { work } = workspace;
  if (JSON.stringify(work) === JSON.stringify(readStored(storageKey()))) return;
  storage.value = store(storageKey(), work) ? "fine" : "refused";
});

// Two tabs on one report would otherwise write over each other's work. Work that is in this tab alone stays.
addEventListener("storage", ({ key }) => key === storageKey() && storage.value !== "refused" && restore());
addEventListener("hashchange", followAddressBar);
addEventListener("beforeunload", (event) => {
  const losesMarks = storage.value === "refused" && workspace.lookedAt.value.size > 0;
  if (workspace.unsaved.value.length > 0 || losesMarks) event.preventDefault();
});
followAddressBar();
render(<App workspace={workspace} storage={storage} />, document.body);
