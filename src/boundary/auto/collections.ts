export function countWhere<Item>(items: Iterable<Item>, test: (item: Item) => boolean): number {
  let count = 0;
  for (const item of items) if (test(item)) count++;
  return count;
}

/** Whether more than half of the items pass the test, which no items at all do not. */
export function most<Item>(items: Iterable<Item> & { length: number }, test: (item: Item) => boolean): boolean {
  return countWhere(items, test) * 2 > items.length;
}
