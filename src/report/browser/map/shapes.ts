/** A circle, or a label: a circle stretched sideways. */
export interface Shape {
  x: number;
  y: number;
  r: number;
  /** Half the length of the straight top and bottom. */
  stretch?: number;
}

/** The clear space between two shapes; negative where they overlap. */
export function clearance(a: Shape, b: Shape): number {
  const across = Math.max(0, Math.abs(a.x - b.x) - (a.stretch ?? 0) - (b.stretch ?? 0));
  return Math.sqrt(across ** 2 + (a.y - b.y) ** 2) - a.r - b.r;
}

export function isWithin({ x, y, r, stretch = 0 }: Shape, width: number, height: number, margin: number): boolean {
  return Math.min(x - stretch, width - x - stretch, y, height - y) >= r + margin;
}

/** In pixels. */
const LABEL_HEIGHT = 24;
const CHARACTER_WIDTH = 6;
const WIDEST_LABEL = 220;

/** A label that hangs from the foot of a circle. */
export function labelUnder({ x, y, r }: Shape, characters: number): Required<Shape> {
  const width = Math.min(WIDEST_LABEL, characters * CHARACTER_WIDTH + LABEL_HEIGHT);
  const overlap = Math.min(6, r / 4);
  return { x, y: y + r + LABEL_HEIGHT / 2 - overlap, r: LABEL_HEIGHT / 2, stretch: (width - LABEL_HEIGHT) / 2 };
}
