// What a terminal shows and holds.

import { drawnLines } from "../page/code-editors";
import { ask } from "./link";
import type { Row, Screen } from "./messages";

const MAX_SHOWN = 2000;
const MAX_ROWS = 100_000;

/** A terminal whose object was not found has only the rows that it draws, and no cursor. */
export function screenOf(terminal: Element): Screen {
  const screen = ask(terminal, "screen");
  if (screen) return screen;
  const height = drawnLines(terminal).length;
  return { oldest: 0, top: 0, viewTop: 0, height, cursorRow: -1, lead: "", taken: false };
}

export function rowsOf(terminal: Element, from: number, to: number): Row[] {
  const rows = ask(terminal, "rows", Math.max(from, to - MAX_ROWS), to);
  return rows ?? drawnLines(terminal).map(({ text }) => ({ text: text.trimEnd(), wraps: false }));
}

/** Rows that wrap are one line again, so that a secret in them is whole and can be masked. */
export function joinRows(rows: Row[]): string {
  const text = rows.map(({ text, wraps }, i) => (wraps || i === 0 ? text : `\n${text}`)).join("");
  return text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}

/** The rows from the start of the line that `from` is in. */
export function linesFrom(terminal: Element, from: number, to: number): Row[] {
  const LONGEST_LINE = 200;
  const rows = rowsOf(terminal, from, to);
  if (!rows[0]?.wraps) return rows;
  const earlier = rowsOf(terminal, from - LONGEST_LINE, from);
  const start = earlier.findLastIndex((row) => !row.wraps);
  return [...earlier.slice(Math.max(0, start)), ...rows];
}

/** The last lines in view, as many as a state has room for. */
export function shownOf(terminal: Element): { text: string; partial: boolean } {
  const { viewTop, height, top, oldest, cursorRow } = screenOf(terminal);
  const whole = joinRows(linesFrom(terminal, viewTop, viewTop + height));
  const start = whole.length > MAX_SHOWN ? whole.indexOf("\n", whole.length - MAX_SHOWN) + 1 : 0;
  const text = whole.slice(start);
  return { text, partial: start > 0 || top > oldest || cursorRow < 0 };
}

/** All that it has kept, and what is missing from that. */
export function scrollbackOf(terminal: Element): { text: string; lack: string } {
  const { oldest, top, height, cursorRow, taken } = screenOf(terminal);
  const text = joinRows(rowsOf(terminal, oldest, top + height));
  if (cursorRow < 0 && height === 0) return { text, lack: "The terminal is only a picture. Use screenshot" };
  if (cursorRow < 0) return { text, lack: "This is a partial terminal: only its rows in view can be read" };
  if (taken) return { text, lack: "A program has taken the screen. Earlier output shows again when it ends" };
  const lost = Math.max(oldest, top + height - MAX_ROWS);
  return { text, lack: lost > 0 ? `At least ${lost} earlier rows are no longer kept` : "" };
}
