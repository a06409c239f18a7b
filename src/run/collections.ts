/** The first number in [from, to) for which the test holds, else `to`. Once it holds, it must go on holding. */
export function firstWhere(from: number, to: number, holds: (index: number) => boolean): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (holds(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** How many of some ascending numbers are less than one, which is its position if it is among them. */
export function countBelow(ascending: ArrayLike<number>, number: number): number {
  return firstWhere(0, ascending.length, (index) => ascending[index] >= number);
}

export function sortedIncludes(ascending: ArrayLike<number>, number: number): boolean {
  return ascending[countBelow(ascending, number)] === number;
}

/** The numbers in [from, to) that pass a test. A typed array's `filter` would gather them in the heap first. */
export function numbersWhere(from: number, to: number, test: (number: number) => boolean): Uint32Array {
  const numbers = new Uint32Array(to - from);
  let count = 0;
  for (let number = from; number < to; number++) if (test(number)) numbers[count++] = number;
  return numbers.slice(0, count);
}

/** The value under a key, made and stored on first use. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** Adds an item to the list under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function countWhere<Item>(items: Iterable<Item>, test: (item: Item) => boolean): number {
  let count = 0;
  for (const item of items) if (test(item)) count++;
  return count;
}

/** Whether more than half of the items pass the test, which no items at all do not. */
export function most<Item>(items: Iterable<Item> & { length: number }, test: (item: Item) => boolean): boolean {
  return countWhere(items, test) * 2 > items.length;
}

/** Union-find over the numbers below a size. A set's root is its smallest number. */
export class DisjointSets {
  readonly #parents: Uint32Array;

  constructor(size: number) {
    this.#parents = new Uint32Array(size).map((_, item) => item);
  }

  rootOf(item: number): number {
    const parents = this.#parents;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  /** Returns the root of the union. */
  join(a: number, b: number): number {
    const [rootA, rootB] = [this.rootOf(a), this.rootOf(b)];
    return (this.#parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB));
  }
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const lists = new Map<Key, Item[]>();
  for (const item of items) addTo(lists, keyOf(item), item);
  return lists;
}

/** A function that works out each of its results once. */
export function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new Map<Key, Value>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Value;
  };
}

/** The same for objects, whose results last only as long as they do. */
export function weaklyMemoised<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Value;
  };
}

/** Changes the count under a key, and returns the new one. */
export function countIn<Key>(counts: Map<Key, number>, key: Key, step = 1): number {
  const count = (counts.get(key) ?? 0) + step;
  counts.set(key, count);
  return count;
}

/** How often each key occurs. */
export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) countIn(counts, key);
  return counts;
}
