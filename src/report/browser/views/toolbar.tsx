import type { VNode } from "preact";
import { counted } from "../../../run/wording.js";
import { download } from "../download.js";
import { labelsCsv, overridesCsv } from "../review/downloads.js";
import type { Desk } from "../review/desk.js";

export function Toolbar({ desk }: { desk: Desk }): VNode {
  const review = desk.current.value;
  // A file always says what the screen shows, and a preview is not yet the person's word.
  const previewing = Boolean(review?.preview.value);
  const saveOverrides = (): void => {
    download("overrides.csv", overridesCsv(desk.reviews.value, desk.data.overrides));
    desk.markSaved();
  };
  return (
    <div class="toolbar">
      <span class="news" role="status">
        {review?.news}
      </span>
      {desk.changes.value > 0 && <span class="tag changed">{counted(desk.changes.value, "change")}</span>}
      {review && (
        <>
          <button onClick={() => review.undo()} disabled={review.edits.value.length === 0}>
            Undo
          </button>
          <button onClick={() => review.redo()} disabled={review.undone.value.length === 0}>
            Redo
          </button>
          <button
            onClick={() => download("labels.csv", labelsCsv(review))}
            disabled={previewing}
            title="Every page as in or out of this site, for --labels"
          >
            <span class="wide-only">Download </span>labels
          </button>
        </>
      )}
      <button class="primary" onClick={saveOverrides} disabled={previewing} title="Your corrections, for --overrides">
        <span class="wide-only">Download </span>overrides
      </button>
    </div>
  );
}
