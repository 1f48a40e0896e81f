// Editors and terminals that draw their text themselves, and only the part of it that is in view.

import { ask } from "../editors/link";
import { unspaced } from "./text";

/** By the class of each library's root: its lines, and any search box inside it that has no role. */
const LIBRARIES = new Map<string, { lines: string; dialog?: string }>([
  ["CodeMirror", { lines: ".CodeMirror-code pre", dialog: ".CodeMirror-dialog" }],
  ["cm-content", { lines: ":scope>.cm-line,:scope>:not(.cm-line) .cm-line" }],
  ["ace_editor", { lines: ".ace_text-layer .ace_line", dialog: ".ace_search" }],
  ["monaco-editor", { lines: ".view-lines .view-line" }],
  ["xterm", { lines: ".xterm-rows>div" }],
]);
const EDITOR = new RegExp(`(?:^|\\s)(${[...LIBRARIES.keys()].join("|")})(?:\\s|$)`);
// An empty box of this height in an editor keeps the place of lines that are not drawn.
const MIN_GAP = 300;

function libraryOf(element: Element): string {
  if (element.localName !== "div" && element.localName !== "pre") return "";
  return EDITOR.exec(element.getAttribute("class") ?? "")?.[1] ?? "";
}

function linesSelector(editor: Element): string {
  return LIBRARIES.get(libraryOf(editor))?.lines ?? "pre";
}

/** A terminal is one too: it takes keys and draws text in the same way. */
export function isCodeEditor(element: Element): boolean {
  return libraryOf(element) !== "" && keyReceiverOf(element) !== null;
}

export function isTerminal(element: Element): boolean {
  return libraryOf(element) === "xterm";
}

export function keyReceiverOf(editor: Element): HTMLElement | null {
  if (editor.hasAttribute("contenteditable")) return editor as HTMLElement;
  return editor.querySelector(".native-edit-context,textarea,[contenteditable=true]");
}

export function dialogsOfEditor(element: Element): Element[] {
  const library = LIBRARIES.get(libraryOf(element));
  if (!library || element.hasAttribute("contenteditable")) return [];
  return [...element.querySelectorAll(library.dialog ?? "[role=dialog]:not([aria-hidden=true])")];
}

/** Whether the editor's own object answers, and so all of its text can be had. */
export function isLinked(editor: Element): boolean {
  return ask(editor, isTerminal(editor) ? "screen" : "lineCount") !== undefined;
}

export function drawnLines(editor: Element): { text: string; box: DOMRect }[] {
  const lines = [...editor.querySelectorAll(linesSelector(editor))];
  const drawn = lines.map((line) => ({ text: textOfLine(line), box: line.getBoundingClientRect() }));
  // Lines are reused as they scroll, so their order in the tree says nothing.
  return drawn.sort((a, b) => a.box.top - b.box.top);
}

function textOfLine(line: Element): string {
  const isHint =
    line.querySelector(":scope>[contenteditable=false][aria-hidden=true]")?.textContent === line.textContent;
  return isHint ? "" : (line.textContent ?? "").replaceAll("\u200b", "").replaceAll("\u00a0", " ");
}

export function drawnCode(editor: Element): string {
  return drawnLines(editor)
    .map((line) => line.text)
    .join("\n");
}

/** All of an editor's text if it can be had, and else what is drawn. */
export function codeOf(editor: Element): string {
  return ask(editor, "text") ?? drawnCode(editor);
}

/** Whether an editor of any kind may hold text that it does not draw. */
export function mayHoldMore(editor: Element): boolean {
  if ((editor as HTMLElement).isContentEditable && hasGap(editor)) return true;
  if (!isCodeEditor(editor)) return false;
  const [lines, count] = [drawnLines(editor), ask(editor, "lineCount")];
  if (count !== undefined && count > lines.length) return true;
  // Lines that wrap may be drawn as several, and one that is very long only in part.
  if (count !== undefined) return unspaced(drawnCode(editor)).length < unspaced(codeOf(editor)).length;
  const [first, last] = [lines[0]?.box, lines.at(-1)?.box];
  if (!first || !last) return false;
  const fills = lines.length > 1 && last.bottom - first.top > editor.getBoundingClientRect().height;
  return fills || isScrolled(editor);
}

/** Whether fieldValue gives only a part of what an editor holds. */
export function isKnownInPart(editor: Element): boolean {
  return mayHoldMore(editor) && !isLinked(editor);
}

/** An editor may scroll past its end, and then draws few lines. It moves them by script. */
function isScrolled(editor: Element): boolean {
  const line = editor.querySelector(linesSelector(editor));
  return (line?.parentElement?.getBoundingClientRect().top ?? Infinity) < editor.getBoundingClientRect().top - 1;
}

function hasGap(editor: Element): boolean {
  const gaps = [...editor.querySelectorAll(":scope>div[style*=height]:empty")];
  return (
    gaps.some((gap) => gap.clientHeight >= MIN_GAP) || /padding[^;]*\d{4}px/.test(editor.getAttribute("style") ?? "")
  );
}
