// What needs an answer, at the foot of the window: a preview, a download, work that was restored or cannot be stored.
import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../../../run/wording.js";
import { count } from "../../text.js";
import { countInside } from "../row-table.js";
import type { SiteEditor } from "../site-editor.js";
import type { Workspace } from "../workspace.js";
import { TASKS } from "./toolbar.js";

/** How keeping the work in the browser has gone. */
export type StorageState = "fine" | "restored" | "refused";

export function Notices({ workspace, storage }: { workspace: Workspace; storage: Signal<StorageState> }): VNode {
  const [editor, downloaded] = [workspace.current.value, workspace.downloaded.value];
  const file = downloaded && TASKS[downloaded].file;
  const lifted = downloaded === "correcting" ? workspace.lifted.value : 0;
  const discard = (): void => {
    if (workspace.unsaved.value.length === 0 || confirm("Discard the changes that you have not saved?"))
      workspace.work = undefined;
  };
  return (
    <div class="notices" aria-live="polite">
      {editor?.preview.value && <Preview editor={editor} />}
      {downloaded && (
        <Notice
          title={`Is ${file ?? ""}.csv among your downloads?`}
          text={`Run the same command again with --${file ?? ""} ${file ?? ""}.csv.${lifted > 0 ? ` It lifts ${counted(lifted, "takedown")}.` : ""}`}
          takesFocus
        >
          <button class="primary" onClick={() => workspace.markSaved(downloaded)}>
            Yes, it is saved
          </button>
          <button onClick={() => (workspace.downloaded.value = undefined)}>No</button>
        </Notice>
      )}
      {storage.value === "restored" && (
        <Notice title="Your earlier work on this report is back." text="This browser kept it.">
          <button onClick={() => (storage.value = "fine")}>Go on</button>
          <button onClick={discard}>Start over</button>
        </Notice>
      )}
      {storage.value === "refused" && (
        <Notice title="This browser does not keep your work." text="Download it before you reload or close the page." />
      )}
    </div>
  );
}

function Preview({ editor }: { editor: SiteEditor }): VNode {
  const { corrections, table, site, shown } = editor;
  const alternative = editor.preview.value?.alternative;
  const changing = editor.differingFrom(corrections.ticks.value, table.pages);
  const added = countInside(changing, shown.value);
  const name = alternative ? `alternative ${alternative.id}` : "the boundary as found";
  const kept = corrections.marked.size > 0 ? ". Your corrections stay." : "";
  return (
    <Notice
      key={name}
      title={`Preview of ${name}: ${counted(added, "page")} added, ${count(changing.length - added)} removed${kept}`}
      text={(alternative ?? site).evidence.join(" · ")}
      takesFocus
    >
      <button class="primary" onClick={() => corrections.takeBoundary(alternative)}>
        Use this boundary
      </button>
      <button onClick={() => (editor.preview.value = null)}>Close</button>
    </Notice>
  );
}

function Notice(props: { title: string; text: string; takesFocus?: boolean; children?: ComponentChildren }): VNode {
  const box = useRef<HTMLElement>(null);
  // It stands at the end of the page, a long way by Tab from the button that opened it.
  useLayoutEffect(() => {
    const [opener, element] = [document.activeElement, box.current];
    if (!props.takesFocus || !(opener instanceof HTMLElement)) return undefined;
    element?.focus({ preventScroll: true });
    return () => element?.contains(document.activeElement) && opener.focus({ preventScroll: true });
  }, []);
  return (
    <aside ref={box} aria-label={props.title} tabIndex={-1}>
      <p>
        <b>{props.title}</b>
        <span class="quiet">{props.text}</span>
      </p>
      {props.children}
    </aside>
  );
}
