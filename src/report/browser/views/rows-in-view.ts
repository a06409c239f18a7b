import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { firstWhere } from "../../../run/collections.js";
import { useWidth } from "../use-width.js";

/** Enough to fill the tallest list that the styles allow, in pixels. */
const DRAWN_HEIGHT = 900;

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
export function useRowsInView(length: number, usualHeight: number): RowsInView {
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
