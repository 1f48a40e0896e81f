// Waits for a terminal's answer to keys. A command has ended when a prompt like the one it was typed at is back.

import type { Unfinished } from "../act/unfinished";
import { isTerminal } from "../page/code-editors";
import { closest, focusedElement } from "../page/tree";
import type { Screen } from "./messages";
import { joinRows, rowsOf, screenOf } from "./terminal-text";

const MAX_PROMPTS = 8;
// Output comes in bursts, so it has ended only after a moment of quiet.
const QUIET_MS = 60;
// A password is not echoed, and a question that a program asks is no prompt.
const ECHO_MS = 500;
const QUESTION_MS = 800;
const RUNNING = "the terminal's command, which has not come back to a prompt";

interface Keyed {
  terminal: Element;
  at: number;
  /** The screen as Enter was pressed, if it was. */
  entered?: Screen;
  picture: string;
  changedAt: number;
}

export class TerminalWait {
  private readonly prompts = new WeakMap<Element, string[]>();
  private readonly midLine = new WeakSet<Element>();
  private keyed: Keyed | undefined;

  constructor() {
    for (const type of ["keydown", "paste"]) window.addEventListener(type, (event) => this.onKey(event), true);
  }

  /** What is left to wait for. Nothing is returned unless a terminal got keys since a moment, and can be followed. */
  unfinished(since: number | undefined): Unfinished[] | undefined {
    const { keyed } = this;
    if (!keyed?.terminal.isConnected || since === undefined || keyed.at < since) return undefined;
    const screen = screenOf(keyed.terminal);
    const picture = pictureOf(keyed.terminal, screen);
    if (picture !== keyed.picture) Object.assign(keyed, { picture, changedAt: performance.now() });
    const quiet = performance.now() - (keyed.changedAt || keyed.at);
    const { entered } = keyed;
    if (!entered || screen.taken) {
      return quiet < (keyed.changedAt ? QUIET_MS : ECHO_MS) ? [{ name: "the terminal", wait: "cap" }] : [];
    }
    const moved = screen.cursorRow !== entered.cursorRow || screen.lead.length < entered.lead.length;
    if (moved && this.isPrompt(keyed.terminal, screen.lead) && quiet >= QUIET_MS) return [];
    const mayAsk = screen.lead.trim() !== "" && quiet >= QUESTION_MS;
    return [{ name: RUNNING, wait: mayAsk ? "none" : "cap" }];
  }

  /** A prompt may name the folder, so only one end of it need be the same. */
  private isPrompt(terminal: Element, lead: string): boolean {
    const ending = (text: string): string | undefined => /[^\s\p{L}\p{N}]\s*$/u.exec(text)?.[0];
    const opening = (text: string): string | undefined => /^[^\s!-~].*\s$/u.exec(text)?.[0][0];
    const isLike = (known: string): boolean =>
      known === lead || [ending, opening].some((end) => end(known) !== undefined && end(known) === end(lead));
    return this.prompts.get(terminal)?.some(isLike) ?? false;
  }

  private onKey(event: Event): void {
    const terminal = closest(focusedElement(), isTerminal);
    const screen = terminal && screenOf(terminal);
    if (!terminal || !screen || screen.cursorRow < 0) return;
    const { key = "", ctrlKey } = event as KeyboardEvent;
    if (/^(Control|Shift|Alt|Meta)$/.test(key)) return;
    if (!this.midLine.has(terminal) && screen.lead.trim() && !screen.taken) {
      const known = this.prompts.get(terminal)?.filter((prompt) => prompt !== screen.lead) ?? [];
      this.prompts.set(terminal, [screen.lead, ...known].slice(0, MAX_PROMPTS));
    }
    const endsLine = key === "Enter" || (ctrlKey && /^[cd]$/.test(key));
    if (endsLine) this.midLine.delete(terminal);
    else this.midLine.add(terminal);
    const entered = key === "Enter" ? screen : undefined;
    this.keyed = { terminal, at: performance.now(), entered, picture: pictureOf(terminal, screen), changedAt: 0 };
  }
}

function pictureOf(terminal: Element, { top, height, cursorRow, lead }: Screen): string {
  return `${cursorRow} ${lead.length} ${joinRows(rowsOf(terminal, top, top + height))}`;
}
