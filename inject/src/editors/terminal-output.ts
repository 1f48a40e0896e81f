// What each terminal has printed since the agent last saw it.

import type { Model } from "../model/model";
import { isTerminal } from "../page/code-editors";
import type { Output } from "../protocol";
import type { Row } from "./messages";
import { joinRows, linesFrom, rowsOf, screenOf } from "./terminal-text";

const MAX_SENT_ROWS = 1000;

/** The rows that a program could still change, as they were. */
interface Told {
  top: number;
  rows: Row[];
}

export class TerminalOutput {
  private readonly told = new WeakMap<Element, Told>();
  private readonly toldOfTaken = new WeakMap<Element, string>();

  constructor(private readonly model: Model) {}

  take(): Output[] {
    return this.model.lines.flatMap(({ head }) => {
      const output = head?.tag === "inp" && isTerminal(head.element) ? this.newIn(head.element) : undefined;
      return head && output?.text ? [{ ...output, id: head.id }] : [];
    });
  }

  private newIn(terminal: Element): Omit<Output, "id"> | undefined {
    const { top, height, oldest, taken, cursorRow } = screenOf(terminal);
    const end = top + height;
    const screen = rowsOf(terminal, top, end);
    const lastScreen = this.toldOfTaken.get(terminal);
    this.toldOfTaken.set(terminal, taken ? joinRows(screen) : "");
    if (taken) return lastScreen === joinRows(screen) ? undefined : { text: joinRows(screen) };
    const told = this.told.get(terminal);
    if (cursorRow >= 0) this.told.set(terminal, { top, rows: screen });
    if (!told) return undefined;
    const kept = told.top >= oldest && told.top <= top ? rowsOf(terminal, told.top, told.top + told.rows.length) : [];
    const changed = told.rows.findIndex((row, i) => row.text !== kept[i]?.text);
    const first = Math.min(told.top + (changed < 0 ? told.rows.length : changed), told.top > top ? top : end);
    const from = Math.max(first, oldest, end - MAX_SENT_ROWS);
    return { text: joinRows(linesFrom(terminal, from, end)), cut: from > first };
  }
}
