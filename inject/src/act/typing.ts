// Prepares a field for real keys.

import { prepareEditor } from "../editors/typing";
import type { Entity } from "../model/parts";
import { isCodeEditor, keyReceiverOf, mayHoldMore } from "../page/code-editors";
import { fieldValue } from "../page/layout";
import { attribute, contains, focusedElement, inputType } from "../page/tree";
import type { TypeRequest, Typing } from "../protocol";
import { isNativeField, takesText } from "../read/roles";
import { isCardNumber, isSecretField, markSecret } from "../read/secrets";
import { isReadOnly } from "../read/states";
import { codeBoxesFrom } from "./code-boxes";
import { Entry } from "./entry";
import { Refused } from "./refusal";

/** Fields whose keys depend on the locale, or that take none. They are given their value whole. */
const WHOLE_VALUE_FORMATS = new Map(
  Object.entries({
    date: "YYYY-MM-DD",
    time: "HH:MM, 24-hour",
    "datetime-local": "YYYY-MM-DDTHH:MM",
    month: "YYYY-MM",
    week: "YYYY-Www",
    color: "#rrggbb",
    range: "a number within its range",
  }),
);

// Chrome lays a field out again for each line that is inserted, which takes minutes for a long text.
const MAX_INSERTED_LINES = 50;

const OTHER_TOOLS = new Map(Object.entries({ sel: "select", chk: "click", rad: "click", btn: "click", link: "click" }));

export function isTextField({ element, role }: Entity): boolean {
  const custom =
    /^(textbox|searchbox|spinbutton)$/.test(role) && !isNativeField(element) && element.hasAttribute("tabindex");
  return takesText(element) || custom || (element as HTMLElement).isContentEditable;
}

export function refuseUnlessEditable(entity: Entity): void {
  const { element, id } = entity;
  if (!isTextField(entity)) {
    const tool = inputType(element) === "file" ? "upload" : OTHER_TOOLS.get(entity.tag);
    throw new Refused(
      "not_editable",
      `${id} is not a text field. ${tool ? `Use ${tool} on it.` : "Use find with kind=textbox to list the fields."}`,
    );
  }
  if (isReadOnly(element)) throw new Refused("not_editable", `${id} is read-only. If it opens a picker, click it.`);
}

export function hasFocus(element: Element): boolean {
  const focused = focusedElement();
  return (
    focused === element ||
    contains(element, focused) ||
    (!!focused && (focused as HTMLElement).isContentEditable && contains(focused, element))
  );
}

export class Typist {
  /** What was typed last. Undefined if it went to something that has no value to read. */
  entry: Entry | undefined;

  prepare(entity: Entity, request: TypeRequest): Typing {
    const element = entity.element as HTMLInputElement;
    const { text, clear } = request;
    if (WHOLE_VALUE_FORMATS.has(inputType(element))) {
      const entry = new Entry(element, text);
      entry.expected = setWholeValue(entity, text);
      this.entry = entry;
      return { done: true };
    }
    if (inputType(element) === "number" && text && !/^[-+]?[\d.,]*(e[-+]?\d+)?$/i.test(text.trim())) {
      throw new Refused("invalid_argument", `${entity.id} takes a number, such as 12 or 3.5.`);
    }
    const keepsCaret = request.at === "caret" && !clear;
    takeFocus(entity);
    const spread = codeBoxesFrom(element, text);
    const fields = spread?.boxes ?? [element];
    const secret = isSecretField(element) || isCardNumber(text);
    if (request.secret || (secret && spread)) for (const field of fields) markSecret(field);
    const entry = new Entry(element, text, spread?.boxes);
    this.entry = entry;
    entry.expected = spread ? text.replace(/[\s-]/g, "") : expectedValue(element, request);
    const typing = { secret: secret || request.secret };
    if (spread) return { ...typing, pieces: spread.pieces };
    if (isCodeEditor(element) || mayHoldMore(element)) return { ...typing, ...prepareEditor(element, request) };
    if (clear) selectAll(element);
    if (request.over) return typing;
    const isLong = element.localName === "textarea" && text.split("\n").length > MAX_INSERTED_LINES;
    if (isLong && entry.expected !== undefined) {
      setAsPaste(element, text, entry.expected);
      return { ...typing, done: true };
    }
    const keys = clear ? (fieldValue(element) ? ["Backspace"] : []) : keepsCaret ? [] : placeCaret(element, request.at);
    // Rich editors misplace an inserted line break, and Enter may send a message. All of them take a paste.
    return { ...typing, keys, paste: element.isContentEditable && text.includes("\n") };
  }

  /** Most pages move on to the next box of a code by themselves, and the others leave it to the person. */
  enterBox(index: number): void {
    const boxes = this.entry?.boxes ?? [];
    const [last, box] = [boxes[index - 1], boxes[index]];
    if (!box) return;
    if (last && hasFocus(last) && last.value.length !== last.maxLength) {
      // It has room for more, so it is a field of its own after all.
      boxes.length = index;
      return;
    }
    if (!box.isConnected) throw new Refused("stale", "The boxes of the code went away while it was typed.");
    if (!hasFocus(box)) box.focus();
    box.select();
  }
}

export function takeFocus({ element, id }: Entity): void {
  // A document in design mode has its body for the active element, whether or not its frame has the focus.
  if (element === document.body && !document.hasFocus()) window.focus();
  const receiver = isCodeEditor(element) ? keyReceiverOf(element) : (element as HTMLElement);
  if (!hasFocus(element) || !document.hasFocus()) receiver?.focus({ preventScroll: true });
  if (!hasFocus(element))
    throw new Refused("not_editable", `${id} would not take the focus. Click it and see what opens.`);
}

function expectedValue(element: HTMLInputElement, { text, clear, at }: TypeRequest): string | undefined {
  const before = fieldValue(element);
  if (clear) return text;
  if (!at || at === "end") return before + text;
  if (!isNativeField(element)) return undefined;
  if (at === "start") return text + before;
  const { selectionStart: start, selectionEnd: end } = element;
  return start === null || end === null ? undefined : before.slice(0, start) + text + before.slice(end);
}

/** Sets a field that takes no keys, and returns the value as the field writes it. */
export function setWholeValue(entity: Entity, text: string): string {
  const element = entity.element as HTMLInputElement;
  const value = wholeValue(entity, text, WHOLE_VALUE_FORMATS.get(inputType(element)) ?? "");
  takeFocus(entity);
  // From this world the setter is the browser's own, so React sees the change as a user's.
  element.value = value;
  announceChange(element);
  return value;
}

/** Checks a value on a copy, since a field silently drops one that it cannot parse. */
function wholeValue(entity: Entity, text: string, format: string): string {
  const probe = entity.element.cloneNode() as HTMLInputElement;
  const wanted = probe.type === "datetime-local" ? text.trim().replace(" ", "T") : text.trim();
  probe.value = wanted;
  const accepted =
    probe.type === "range"
      ? wanted !== "" && Number(probe.value) === Number(wanted)
      : probe.type === "color"
        ? /^#[0-9a-f]{6}$/i.test(wanted)
        : probe.value !== "" || wanted === "";
  if (accepted) return probe.value;
  const range =
    probe.type === "range"
      ? ` (${attribute(probe, "min") || 0} to ${attribute(probe, "max") || 100}, step ${attribute(probe, "step") || 1})`
      : "";
  throw new Refused("invalid_argument", `${entity.id} takes ${format}${range}.`);
}

function setAsPaste(field: HTMLInputElement, text: string, value: string): void {
  const paste = { inputType: "insertFromPaste", data: text, bubbles: true, composed: true };
  if (!field.dispatchEvent(new InputEvent("beforeinput", { ...paste, cancelable: true }))) return;
  field.value = value.slice(0, field.maxLength < 0 ? undefined : field.maxLength);
  field.dispatchEvent(new InputEvent("input", paste));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

export function announceChange(element: Element): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

function selectAll(element: HTMLInputElement): void {
  if (isNativeField(element)) element.select();
  else getSelection()?.selectAllChildren(element);
}

/** Returns the keys to press where only they can do it: email and number fields have no selection range. */
export function placeCaret(element: HTMLInputElement, at: string | undefined): string[] {
  const atStart = at === "start";
  if (!isNativeField(element)) {
    const side = atStart ? "firstChild" : "lastChild";
    let edge: Node = element;
    for (let inner = edge[side]; inner && inner.nodeName !== "BR"; inner = edge[side]) edge = inner;
    const offset = atStart ? 0 : (edge.nodeValue?.length ?? Math.max(0, edge.childNodes.length - 1));
    const selection = getSelection();
    // Placing it again would drop a style that was switched on for what comes next.
    const isThere = selection?.isCollapsed && selection.anchorNode === edge && selection.anchorOffset === offset;
    if (!isThere) selection?.collapse(edge, offset);
    return [];
  }
  if (element.selectionStart === null) return element.value === "" ? [] : [atStart ? "Home" : "End"];
  // A mask that shows its blanks is filled from the first of them.
  const blank = element.localName === "input" ? element.value.search(/__[^\p{L}\p{N}]*$/u) : -1;
  const firstBlank = blank < 0 ? element.value.length : element.value.search(/_[^\p{L}\p{N}]*$/u);
  const offset = atStart ? 0 : firstBlank;
  element.setSelectionRange(offset, offset);
  return [];
}
