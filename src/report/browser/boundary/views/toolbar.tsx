// The controls for a person's work as a whole: the task, undo, downloading and loading.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { MAX_LIST_BYTES } from "../../../../labels/text.js";
import { counted } from "../../../../run/wording.js";
import { download } from "../../page-io.js";
import type { Task } from "../site-editor.js";
import type { Workspace } from "../workspace.js";

/** `file` is also the flag that takes it. */
export const TASKS: Record<Task, { name: string; file: string; meaning: string }> = {
  correcting: {
    name: "Correct the archive",
    file: "overrides",
    meaning: "A tick keeps a page or a document in the archive.",
  },
  labelling: {
    name: "Label pages",
    file: "labels",
    meaning: "A tick says that a page truly is the site's, to score methods against. It changes no archive.",
  },
};

export function Toolbar({ workspace }: { workspace: Workspace }): VNode {
  const [editor, task, changes] = [workspace.current.value, workspace.task.value, workspace.changes.value];
  const marking = editor?.marking;
  const save = (which: Task): void => {
    // A file always says what the screen shows, and the person has not yet chosen a previewed boundary.
    if (editor) editor.preview.value = null;
    download(`${TASKS[which].file}.csv`, workspace.csvFor(which));
    workspace.downloaded.value = which;
  };
  // Work on the other task stays in sight until it is saved.
  const downloads = [...workspace.unsaved.value.filter((other) => other !== task), task];
  return (
    <div class="toolbar">
      <span class="news" role="status">
        {marking?.status}
      </span>
      {changes[task] > 0 && (
        <span class="tag changed">
          {counted(changes[task], "change")}
          {workspace.unsaved.value.includes(task) && ", not saved"}
        </span>
      )}
      {marking && (
        <>
          <button onClick={() => marking.undo()} aria-disabled={marking.edits.value.length === 0}>
            Undo
          </button>
          <button onClick={() => marking.redo()} aria-disabled={marking.undone.value.length === 0}>
            Redo
          </button>
        </>
      )}
      {downloads.map((which) => (
        <button key={which} class={which === task ? "primary" : ""} onClick={() => save(which)}>
          Download {TASKS[which].file}
        </button>
      ))}
    </div>
  );
}

/** Says which of the two jobs the ticks serve, and switches between them. */
export function TaskBar({ workspace }: { workspace: Workspace }): VNode {
  const task = workspace.task.value;
  const isCopy = task === "labelling" && workspace.current.value?.site.labels === null;
  return (
    <section class="card task" aria-label="What you are doing">
      <div role="group" class="switch">
        {(["correcting", "labelling"] as const).map((each) => (
          <button aria-pressed={each === task} onClick={() => workspace.switchTo(each)}>
            {TASKS[each].name}
          </button>
        ))}
      </div>
      <p>
        {TASKS[task].meaning} {isCopy && "With no labels given, they start as a copy of the boundary. "}
        <span class="quiet">
          Download the {TASKS[task].file} for <code>--{TASKS[task].file}</code>.
        </span>
      </p>
      {task === "correcting" && <LoadButton workspace={workspace} />}
    </section>
  );
}

function LoadButton({ workspace }: { workspace: Workspace }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const outcome = useSignal({ text: "", failed: false });
  const load = async (file: File): Promise<void> => {
    try {
      if (file.size > MAX_LIST_BYTES) throw new Error(`${file.name} is too large to be a list of overrides.`);
      outcome.value = { text: workspace.load(file.name, await textOf(file)), failed: false };
    } catch (error) {
      outcome.value = { text: `Nothing was loaded. ${(error as Error).message}`, failed: true };
    }
  };
  const undo = (): void => {
    workspace.undoLoad();
    outcome.value = { text: "Your work is as it was before the load.", failed: false };
  };
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    for (const file of currentTarget.files ?? []) void load(file);
    // Else the same file, once mended, could not be chosen again.
    currentTarget.value = "";
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>Load overrides…</button>
      {workspace.canUndoLoad.value && <button onClick={undo}>Undo the load</button>}
      <input ref={input} type="file" accept=".csv,.tsv,.txt" hidden onChange={choose} />
      <p role="status" class={outcome.value.failed ? "outcome failed" : "outcome"}>
        {outcome.value.text}
      </p>
    </>
  );
}

/** Unlike `file.text()`, this heeds the byte-order mark of a spreadsheet's UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`The browser cannot read ${file.name}.`));
    reader.readAsText(file);
  });
}
