// Gets an editor or a terminal ready for text. Each keeps a caret of its own.

import { isTerminal } from "../page/code-editors";
import type { TypeRequest, Typing } from "../protocol";
import { ask } from "./link";
import type { Position } from "./messages";

const MAX_KEYED = 2000;

export function prepareEditor(editor: Element, request: TypeRequest): Typing {
  if (isTerminal(editor)) {
    // A shell runs a line at its Enter key, and holds back the lines of a paste.
    return {
      keyed: request.text.length <= MAX_KEYED,
      paste: request.text.length > MAX_KEYED,
      keys: request.clear ? ["Control+u"] : [],
    };
  }
  // It would indent and complete text that came as keys.
  return { paste: true, keys: request.at === "caret" && !request.clear ? [] : moveCaret(editor, request) };
}

export function positionIn(text: string, offset: number): Position {
  const before = text.slice(0, offset).split("\n");
  return [before.length - 1, before.at(-1)?.length ?? 0];
}

/** Returns the keys that must do it, if the editor cannot be asked to. */
function moveCaret(editor: Element, { clear, at }: TypeRequest): string[] {
  const text = ask(editor, "text");
  if (text !== undefined) {
    const end = positionIn(text, at === "start" && !clear ? 0 : text.length);
    ask(editor, "replace", clear ? [0, 0] : end, end, "");
    return [];
  }
  const mac = navigator.platform.startsWith("Mac");
  if (clear) return [mac ? "Meta+a" : "Control+a", "Backspace"];
  if (at === "start") return [mac ? "Meta+ArrowUp" : "Control+Home"];
  return [mac ? "Meta+ArrowDown" : "Control+End"];
}
