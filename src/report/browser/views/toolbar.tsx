import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { MAX_LIST_BYTES } from "../../../labels/limits.js";
import { counted } from "../../../run/wording.js";
import { download } from "../download.js";
import type { Desk } from "../review/desk.js";
import type { Task } from "../review/review.js";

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

export function Toolbar({ desk }: { desk: Desk }): VNode {
  const [review, task, changes] = [desk.current.value, desk.task.value, desk.changes.value];
  const marking = review?.marking;
  const save = (which: Task): void => {
    // A file always says what the screen shows, and a preview is not yet the person's word.
    if (review) review.preview.value = null;
    download(`${TASKS[which].file}.csv`, desk.csvFor(which));
    desk.downloaded.value = which;
  };
  // Work on the other task stays in sight until it is saved.
  const downloads = [...desk.unsaved.value.filter((other) => other !== task), task];
  return (
    <div class="toolbar">
      <span class="news" role="status">
        {marking?.news}
      </span>
      {changes[task] > 0 && (
        <span class="tag changed">
          {counted(changes[task], "change")}
          {desk.unsaved.value.includes(task) && ", not saved"}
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
export function TaskBar({ desk }: { desk: Desk }): VNode {
  const task = desk.task.value;
  const isCopy = task === "labelling" && desk.current.value?.site.labels === null;
  return (
    <section class="card task" aria-label="What you are doing">
      <div role="group" class="switch">
        {(["correcting", "labelling"] as const).map((each) => (
          <button aria-pressed={each === task} onClick={() => desk.takeUp(each)}>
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
      {task === "correcting" && <LoadButton desk={desk} />}
    </section>
  );
}

function LoadButton({ desk }: { desk: Desk }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const outcome = useSignal({ text: "", failed: false });
  const load = async (file: File): Promise<void> => {
    try {
      if (file.size > MAX_LIST_BYTES) throw new Error(`${file.name} is too large to be a list of overrides.`);
      outcome.value = { text: desk.load(file.name, await textOf(file)), failed: false };
    } catch (error) {
      outcome.value = { text: `Nothing was loaded. ${(error as Error).message}`, failed: true };
    }
  };
  const undo = (): void => {
    desk.undoLoad();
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
      {desk.canUndoLoad.value && <button onClick={undo}>Undo the load</button>}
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
