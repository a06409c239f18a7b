// The parts that the reports of `sites` and `diff` share.
import { signal, type Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "./text.js";

/** Rows of one list that are drawn at a time, and that go on paper. */
export const ROWS = { batch: 200, printed: 2500 };

export const isPrinting = signal(false);
addEventListener("beforeprint", () => (isPrinting.value = true));
addEventListener("afterprint", () => (isPrinting.value = false));

interface LongListProps<Item> {
  items: readonly Item[];
  /** Gives an `li`. */
  row: (item: Item) => VNode;
}

/** A list that draws its first rows, and more when asked. Give it a new `key` to start again. */
export function LongList<Item>({ items, row }: LongListProps<Item>): VNode {
  const [asked, setAsked] = useState(ROWS.batch);
  const list = useRef<HTMLUListElement>(null);
  const shown = isPrinting.value ? Math.max(asked, ROWS.printed) : asked;
  const left = items.length - shown;
  // The button moves down or goes away, so the keyboard goes on from the first new row.
  useLayoutEffect(() => {
    const first = asked > ROWS.batch ? list.current?.children[asked - ROWS.batch] : undefined;
    if (!(first instanceof HTMLElement)) return;
    first.tabIndex = -1;
    first.focus();
  }, [asked]);
  return (
    <ul class="long-list" ref={list}>
      {items.slice(0, shown).map(row)}
      {left > 0 && (
        <li class="more" key="more">
          <button onClick={() => setAsked(asked + ROWS.batch)}>Show {count(Math.min(left, ROWS.batch))} more</button>
          <span class="quiet">{count(left)} not shown</span>
        </li>
      )}
    </ul>
  );
}

/** The key `/` focuses it from anywhere. */
export function SearchBox({ query, label }: { query: Signal<string>; label: string }): VNode {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.target === box.current) return;
      event.preventDefault();
      box.current?.select();
      box.current?.focus();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <input
      type="search"
      ref={box}
      aria-label={label}
      placeholder={label}
      value={query.value}
      onInput={({ currentTarget }) => (query.value = currentTarget.value)}
    />
  );
}

export function Title({ of: { title } }: { of: { title: string } }): VNode {
  return title ? <bdi>{title}</bdi> : <span class="quiet">(no title)</span>;
}

/** An address is never cut, and runs from left to right even if it has Arabic in it. */
export function Address({ url }: { url: string }): VNode {
  return (
    <bdi class="url" dir="ltr">
      {url}
    </bdi>
  );
}
