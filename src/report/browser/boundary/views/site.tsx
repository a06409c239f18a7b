// The page of one site, from top to bottom, and its keyboard shortcuts.
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { filesText } from "../../text.js";
import { Listing } from "../listing.js";
import { CrawlMap } from "../map/crawl-map.js";
import type { SiteEditor } from "../site-editor.js";
import type { Workspace } from "../workspace.js";
import { Figures } from "./figures.js";
import { Alternatives, Cautions, Evidence, Traps } from "./findings.js";
import { SiteSteps } from "./front-page.js";
import { PageList } from "./page-list.js";
import { TaskBar } from "./toolbar.js";
import { Tree } from "./tree.js";

const KEYS = [
  ["↑ ↓", "move"],
  ["← →", "close or open a folder"],
  ["Space", "flip"],
  ["I", "in"],
  ["O", "out"],
  ["/", "search"],
  ["U", "undo"],
  ["R", "redo"],
];

const COLLECTION_KEYS = [
  ["L", "looked at"],
  ["N", "next site"],
  ["P", "previous site"],
];

export function SiteView({ editor, workspace }: { editor: SiteEditor; workspace: Workspace }): VNode {
  const { site, table } = editor;
  const listing = useMemo(() => new Listing(editor), [editor, editor.isLabelling]);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that led here is gone, and with it the keyboard's place.
    if (workspace.hasFrontPage) heading.current?.focus({ preventScroll: true });
    const listener = (event: KeyboardEvent): void => handleShortcut(event, editor, workspace);
    addEventListener("keydown", listener);
    return () => {
      removeEventListener("keydown", listener);
      editor.preview.value = null;
    };
  }, [editor]);

  return (
    <main>
      <div class="top">
        <div class="headline">
          <h1 ref={heading} tabIndex={-1}>
            <bdi>{table.nameOf(site.seedPage)}</bdi>
          </h1>
          <p>
            The site of <bdi class="url">{site.seed}</bdi> in <bdi>{filesText(table.data.files)}</bdi>
          </p>
        </div>
        {workspace.hasFrontPage && <SiteSteps workspace={workspace} site={site} />}
      </div>
      <Cautions editor={editor} workspace={workspace} />
      <Figures editor={editor} />
      <div class="summary">
        <div class="card findings">
          <Evidence editor={editor} />
          <Alternatives editor={editor} />
        </div>
        <CrawlMap editor={editor} listing={listing} />
      </div>
      <Traps editor={editor} listing={listing} />
      <TaskBar workspace={workspace} />
      <div class="workbench">
        <Tree editor={editor} listing={listing} />
        <PageList editor={editor} listing={listing} />
      </div>
      <footer class="keys">
        {[...KEYS, ...(workspace.hasFrontPage ? COLLECTION_KEYS : [])].map(([key, meaning]) => (
          <span>
            <kbd>{key}</kbd> {meaning}
          </span>
        ))}
      </footer>
    </main>
  );
}

function handleShortcut(event: KeyboardEvent, editor: SiteEditor, workspace: Workspace): void {
  if ((event.target instanceof HTMLInputElement && event.target.type === "search") || event.altKey) return;
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  if (command ? key === "z" && !event.shiftKey : key === "u") editor.marking.undo();
  else if (command ? key === "z" || key === "y" : key === "r") editor.marking.redo();
  else if (command) return;
  else if (key === "/") document.getElementById("search")?.focus();
  else if (key === "escape") editor.preview.value = null;
  else if (!workspace.hasFrontPage) return;
  else if (key === "l") workspace.setLookedAt(editor.site, !workspace.lookedAt.value.has(editor.site));
  else if (key === "n" || key === "p")
    document.querySelector<HTMLElement>(`[rel=${key === "n" ? "next" : "prev"}]`)?.click();
  else return;
  event.preventDefault();
}
