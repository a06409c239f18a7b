import type { Signal } from "@preact/signals";
import type { HTMLAttributes, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useRowsInView } from "./rows-in-view.js";

const ROWS_IN_A_LEAP = 10;

interface Props<Row> {
  role: "tree" | "listbox";
  label: string;
  rows: readonly Row[];
  /** In pixels, of a row that does not wrap. */
  usualHeight: number;
  /** The row that the keys act on. */
  cursor: Signal<number>;
  onFlip: (row: Row) => void;
  onMark: (row: Row, inside: boolean) => void;
  /** For other keys. Says whether it used the key. */
  onKey?: (key: string, row: Row) => boolean;
  /** Must spread the attributes on the row's element. */
  children: (row: Row, attributes: HTMLAttributes<HTMLDivElement>) => VNode;
}

/** A list that is worked through by keyboard, and that draws only the rows in view. */
export function Rows<Row>(props: Props<Row>): VNode {
  const { role, label, rows, cursor } = props;
  const current = Math.max(0, Math.min(cursor.value, rows.length - 1));
  const { viewport, first, end, above, below, reveal, onScroll } = useRowsInView(rows.length, props.usualHeight);
  useLayoutEffect(() => reveal(current), [current]);

  const handleKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || rows.length === 0) return;
    const key = event.key.toLowerCase();
    const target = destination(key, current, rows.length);
    if (key === " ") props.onFlip(rows[current]);
    else if (key === "i" || key === "o") props.onMark(rows[current], key === "i");
    else if (target === undefined && !props.onKey?.(key, rows[current])) return;
    if (target !== undefined) cursor.value = Math.max(0, Math.min(target, rows.length - 1));
    reveal(Math.min(cursor.value, rows.length - 1));
    event.preventDefault();
  };

  return (
    <div
      ref={viewport}
      class="rows"
      role={role}
      aria-label={label}
      aria-activedescendant={current >= first && current < end ? `${role}-${current}` : undefined}
      tabIndex={0}
      onKeyDown={handleKey}
      onScroll={onScroll}
    >
      <div role="none" style={{ paddingTop: `${above}px`, paddingBottom: `${below}px` }}>
        {rows.slice(first, end).map((row, offset) =>
          props.children(row, {
            id: `${role}-${first + offset}`,
            class: first + offset === current ? "row cursor" : "row",
            "aria-setsize": rows.length,
            "aria-posinset": first + offset + 1,
            onPointerDown: () => (cursor.value = first + offset),
          }),
        )}
      </div>
    </div>
  );
}

/** Where a key takes the cursor. Marking a row moves on, so that a list is labelled at one key a page. */
function destination(key: string, from: number, length: number): number | undefined {
  if (["arrowdown", "j", "i", "o"].includes(key)) return from + 1;
  if (["arrowup", "k"].includes(key)) return from - 1;
  if (key === "pagedown") return from + ROWS_IN_A_LEAP;
  if (key === "pageup") return from - ROWS_IN_A_LEAP;
  if (key === "home") return 0;
  return key === "end" ? length - 1 : undefined;
}

/** Drawn from the row's `aria-checked`, so what is seen and what is read aloud cannot differ. */
export function Tick({ onFlip }: { onFlip: () => void }): VNode {
  const flip = (event: MouseEvent): void => {
    event.stopPropagation();
    onFlip();
  };
  return <span class="tick" onClick={flip} aria-hidden="true" title="Flip in or out" />;
}
