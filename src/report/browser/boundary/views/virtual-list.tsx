import { useSignal, type Signal } from "@preact/signals";
import type { HTMLAttributes, RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { firstWhere } from "../../../../run/collections.js";
import { useWidth } from "../../parts.js";

const ROWS_IN_A_PAGE = 10;

/** Enough to fill the tallest list that the styles allow, in pixels. */
const DRAWN_HEIGHT = 900;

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
export function VirtualList<Row>(props: Props<Row>): VNode {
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

/** Drawn from the row's `aria-checked`, so what is seen and what is read aloud cannot differ. */
export function Tick({ onFlip }: { onFlip: () => void }): VNode {
  const flip = (event: MouseEvent): void => {
    event.stopPropagation();
    onFlip();
  };
  return <span class="tick" onClick={flip} aria-hidden="true" title="Flip in or out" />;
}

/** Where a key takes the cursor. Marking a row moves on, so that a list is labelled at one key a page. */
function destination(key: string, from: number, length: number): number | undefined {
  if (["arrowdown", "j", "i", "o"].includes(key)) return from + 1;
  if (["arrowup", "k"].includes(key)) return from - 1;
  if (key === "pagedown") return from + ROWS_IN_A_PAGE;
  if (key === "pageup") return from - ROWS_IN_A_PAGE;
  if (key === "home") return 0;
  return key === "end" ? length - 1 : undefined;
}

interface RowsInView {
  /** For the box that scrolls. The rows are the children of its first child. */
  viewport: RefObject<HTMLDivElement | null>;
  /** The rows to draw, and the pixels that the others would take. */
  first: number;
  end: number;
  above: number;
  below: number;
  reveal: (row: number) => void;
  onScroll: () => void;
}

/** Which rows of a long list to draw. Addresses wrap, so a row's height is known only once it has been drawn. */
function useRowsInView(length: number, usualHeight: number): RowsInView {
  const viewport = useRef<HTMLDivElement>(null);
  const scrolled = useSignal(0);
  const measurements = useSignal(0);
  /** The row to keep in view until the heights around it have settled. */
  const wanted = useRef<number | undefined>(undefined);
  // Rows wrap anew at another width.
  useWidth(viewport);
  const heights = useMemo(() => new Float64Array(length).fill(usualHeight), [length, usualHeight]);
  const tops = useMemo(() => {
    const sums = new Float64Array(length + 1);
    heights.forEach((height, row) => (sums[row + 1] = sums[row] + height));
    return sums;
  }, [heights, measurements.value]);
  const rowAt = (pixel: number): number => firstWhere(0, length, (row) => tops[row + 1] > pixel);
  const first = Math.max(0, rowAt(scrolled.value) - 2);
  const end = Math.min(length, rowAt(scrolled.value + DRAWN_HEIGHT) + 1);

  const onScroll = (): void => {
    scrolled.value = viewport.current?.scrollTop ?? 0;
  };
  /** Says whether that moved the list. */
  const scrollTo = (box: HTMLElement, top: number): boolean => {
    const before = box.scrollTop;
    box.scrollTop = top;
    onScroll();
    return box.scrollTop !== before;
  };
  const reveal = (row: number): void => {
    wanted.current = row;
    measurements.value++;
  };

  useLayoutEffect(() => {
    const box = viewport.current;
    if (!box?.clientHeight) return;
    const drawn = Array.from(box.children[0].children, (row) => row.getBoundingClientRect().height);
    if (drawn.some((height, at) => Math.abs(height - heights[first + at]) > 0.5)) {
      // What is in view must not jump when a row above it turns out taller.
      const passed = drawn.filter((_, at) => tops[first + at + 1] <= box.scrollTop);
      scrollTo(
        box,
        passed.reduce((top, height, at) => top + height - heights[first + at], box.scrollTop),
      );
      heights.set(drawn, first);
      measurements.value++;
    } else if (wanted.current !== undefined) {
      const row = Math.max(0, Math.min(wanted.current, length - 1));
      const top = Math.min(tops[row], Math.max(box.scrollTop, (tops.at(row + 1) ?? 0) - box.clientHeight));
      if (!scrollTo(box, top)) wanted.current = undefined;
    }
  });

  return { viewport, first, end, above: tops[first], below: tops[length] - tops[end], reveal, onScroll };
}
