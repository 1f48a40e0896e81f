// What would be listed by the usual rules, and is of no use. docs/state.md gives each rule.

import * as layout from "../page/layout";
import { attribute, flatParent, inputType, listening } from "../page/tree";
import { controlOf, namesAField } from "./labels";

const LINE_NUMBERS = /^\s*(?:\d{1,6}\s*)+$/;
const MAX_GUTTER_TEXT = 20_000;
const GUTTER_LEVELS = 4;
const MIN_TARGET = 8;

/** Whether something that takes a click is no button. */
export function isNoButton(element: Element, look: layout.Look): boolean {
  if ((element.localName === "label" || !look.pointer) && namesAField(element)) return true;
  if (!element.hasAttribute("aria-label") && isArtworkOfField(element)) return true;
  if (element.firstElementChild) return false;
  const text = element.textContent?.trim() ?? "";
  if (text) return isLineNumber(element, text);
  const isNamed = element.hasAttribute("aria-label") || element.hasAttribute("title");
  if (!isNamed && isSplitter(element)) return true;
  const drawn = layout.generatedContent(element, "::before")?.content ?? "";
  return /^"\d+"$/.test(drawn) && standsBeforeCode(element);
}

/** The handle between two panes. While it is locked, it has no cursor of its own. */
function isSplitter(element: Element): boolean {
  return layout.hasResizeCursor(element) || (!layout.takesPointer(element) && layout.smallerThan(element, MIN_TARGET));
}

/** The tick or the track that is drawn in a field's label. */
function isArtworkOfField(element: Element): boolean {
  const label = element.closest("label");
  const field = label && controlOf(label);
  const isToggle = !!field && /^(checkbox|radio|switch)$/.test(inputType(field) || attribute(field, "role"));
  return isToggle && !(listening.has(element) && element.textContent?.trim());
}

/** Whether being focusable makes an element a button. A panel takes the focus to be scrolled, and a trap to pass it on. */
export function isFocusableButton(element: Element): boolean {
  return (
    !/^(tabpanel|region|dialog|document|group)$/.test(attribute(element, "role")) && !layout.smallerThan(element, 1)
  );
}

/** A number that cannot be selected, before code that can. */
export function isLineNumber(element: Element, text: string): boolean {
  if (text.length > MAX_GUTTER_TEXT || !LINE_NUMBERS.test(text)) return false;
  const isApart = !layout.isSelectable(element) || element.closest("[aria-hidden=true]") !== null;
  return isApart && standsBeforeCode(element);
}

function standsBeforeCode(number: Element): boolean {
  const isCode = (box: Element | null | undefined): boolean =>
    !!box && layout.isSetAsCode(box) && layout.isSelectable(box) && !LINE_NUMBERS.test(box.textContent ?? "");
  let box: Element | null = number;
  for (let up = 0; box && up < GUTTER_LEVELS; up++, box = flatParent(box)) {
    const last = box.parentElement?.lastElementChild;
    const after = last === box ? [] : [last, last?.firstElementChild, last?.querySelector("pre,code")];
    if (after.some(isCode) || (up === 0 && isCode(flatParent(box)))) return true;
    // A gutter holds nothing but numbers.
    if (/[^\d\s]/.test((flatParent(box)?.textContent ?? "").slice(0, 200))) return false;
  }
  return false;
}

/** The unseen input by which a widget takes part in its form. The widget is listed. */
export function isFormStub(element: Element): boolean {
  const isWithdrawn = attribute(element, "aria-hidden") === "true" && attribute(element, "tabindex") === "-1";
  return isWithdrawn && /^(text|checkbox|radio)$/.test(inputType(element));
}
