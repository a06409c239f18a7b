// The parts that the reports of `sites` and `diff` share.
import { signal, type Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { count } from "./format.js";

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

/** `/` goes to it from anywhere. */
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

/** A test of whether some texts have all the query's words between them, in any case. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return (...texts) => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

export function Figure(props: { name: string; value: number; alert?: boolean; children?: ComponentChildren }): VNode {
  return (
    <div class={props.alert ? "alert" : ""}>
      <dt>{props.name}</dt>
      <dd class="value">{count(props.value)}</dd>
      {props.children && <dd>{props.children}</dd>}
    </div>
  );
}

export function Title({ of: { title } }: { of: { title: string } }): VNode {
  return title ? <bdi>{title}</bdi> : <span class="quiet">(no title)</span>;
}

/** Always whole, and from left to right. */
export function Address({ url }: { url: string }): VNode {
  return (
    <bdi class="url" dir="ltr">
      {url}
    </bdi>
  );
}
