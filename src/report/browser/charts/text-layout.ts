// SVG does not wrap text, so the charts measure their own and break it into lines.

/** These three have the same widths, so a downloaded chart fits on any system that has one of them. */
export const FONT_FAMILY = "Arial, Helvetica, 'Liberation Sans', sans-serif";
export const LINE_HEIGHT = 1.25;

export interface Font {
  fontSize: number;
  fontWeight: number;
}

export const PLAIN: Font = { fontSize: 12, fontWeight: 400 };
export const BOLD: Font = { fontSize: 12, fontWeight: 700 };
export const SMALL: Font = { fontSize: 11, fontWeight: 400 };
export const TITLE: Font = { fontSize: 14, fontWeight: 700 };

const canvas = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function textWidth(text: string, { fontSize, fontWeight } = PLAIN): number {
  canvas.font = `${fontWeight} ${fontSize}px ${FONT_FAMILY}`;
  return Math.ceil(canvas.measureText(text).width);
}

/** The height of the text that has the most lines. */
export function textHeight(texts: readonly string[], { fontSize } = PLAIN): number {
  return Math.ceil(Math.max(...texts.map((text) => text.split("\n").length)) * fontSize * LINE_HEIGHT);
}

/** Breaks lines after a space or a joining sign, and inside a word only if it is wider than a line. */
export function wrapped(text: string, width: number, font = PLAIN): string {
  const fits = (line: string): boolean => textWidth(line.trimEnd(), font) <= width;
  const pieces = text.split(/(?<=[ +=_/-])/).flatMap((word) => (fits(word) ? word : (word.match(/.\p{M}*/gsu) ?? [])));
  const lines: string[] = [];
  for (const piece of pieces) {
    if (lines.length > 0 && fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd()).join("\n");
}
