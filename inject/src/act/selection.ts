// The caret, the selection, and copying and pasting it.
import type { Entity } from "../model/parts";
import { fieldValue } from "../page/layout";
import { flatChildren, focusedElement, isElement, TEXT_NODE } from "../page/tree";
import { takesText } from "../read/roles";
import { MASK, shownValue } from "../read/secrets";
import { Refused } from "./refusal";
import { hasFocus, placeCaret } from "./typing";

function isTextControl(element: Element | null): element is HTMLInputElement {
  return element !== null && takesText(element) && element.matches("input,textarea");
}

export function focus({ element, id }: Entity, caret: string | undefined): void {
  (element as HTMLElement).focus();
  if (!hasFocus(element)) throw new Refused("not_editable", `${id} does not take the focus. Click it instead.`);
  if (!caret || !takesText(element)) return;
  placeCaret(element as HTMLInputElement, caret);
}

/** Selects an element's content, or the one place in it that holds a phrase. Returns the selected text. */
export function selectText(scope: Element, phrase: string | undefined): string {
  if (isTextControl(scope)) {
    const [start, end] = phrase ? locate(fieldValue(scope), phrase) : [0, 0];
    scope.focus();
    if (phrase && scope.selectionStart !== null) scope.setSelectionRange(start, end);
    else scope.select();
    return selectedText();
  }
  const nodes = textNodes(scope);
  const whole = nodes.map((node) => node.nodeValue).join("");
  const [start, end] = phrase ? locate(whole, phrase) : [0, whole.length];
  if (end === 0) throw new Refused("not_found", "The element holds no text to select.");
  const [from, to] = [position(nodes, start, false), position(nodes, end, true)];
  from[0].parentElement?.closest<HTMLElement>("[contenteditable]")?.focus();
  getSelection()?.setBaseAndExtent(...from, ...to);
  return selectedText();
}

function locate(text: string, phrase: string): [number, number] {
  const pattern = phrase
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const [first, second] = text.matchAll(new RegExp(pattern, "g"));
  if (!first) throw new Refused("not_found", "The phrase is not there. Letter case counts; use find to see the text.");
  if (second) throw new Refused("ambiguous", "The phrase occurs more than once. Give more of it, or an eid around it.");
  return [first.index, first.index + first[0].length];
}

function textNodes(scope: Element): Node[] {
  const found: Node[] = [];
  const stack: Node[] = [scope];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.nodeType === TEXT_NODE) found.push(node);
    else if (isElement(node) && (node.checkVisibility() || node.localName === "slot")) {
      for (const child of flatChildren(node).reverse()) stack.push(child);
    }
  }
  return found;
}

function position(nodes: Node[], offset: number, isEnd: boolean): [Node, number] {
  let left = offset;
  for (const node of nodes) {
    const size = node.nodeValue?.length ?? 0;
    if (left < size || (isEnd && left === size)) return [node, left];
    left -= size;
  }
  return [document.body, 0];
}

function selectedText(): string {
  const field = focusedElement();
  if (field && takesText(field) && shownValue(field) === MASK) return MASK;
  if (!isTextControl(field)) return getSelection()?.toString() ?? "";
  return field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined);
}

/** Lets the page's own handlers see a copy or a paste. The system's clipboard is not involved. */
function clipboardEvent(type: string, data: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { clipboardData: data, bubbles: true, cancelable: true, composed: true });
  return !(focusedElement() ?? document.body).dispatchEvent(event);
}

export function copy(): string {
  const selected = selectedText();
  if (selected === MASK) throw new Refused("blocked", "A secret field cannot be copied.");
  const data = new DataTransfer();
  return clipboardEvent("copy", data) ? data.getData("text/plain") : selected;
}

/** Returns whether the page took the text itself. If not, the server inserts it. */
export function paste(text: string): boolean {
  const data = new DataTransfer();
  data.setData("text/plain", text);
  const target = focusedElement() as HTMLElement | null;
  if (clipboardEvent("paste", data)) return true;
  if (target?.matches(":read-write")) return false;
  throw new Refused("not_editable", "Nothing that takes text has the focus. Give the eid of a field.");
}
