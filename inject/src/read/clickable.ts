// Elements that take clicks though they are no controls.

import type { Context } from "../model/parts";
import * as layout from "../page/layout";
import { attribute, listening, shadowOf } from "../page/tree";
import { isFocusableButton } from "./noise";
import { CONTROL_SELECTOR } from "./roles";

const MAX_CLICKABLE_TEXT = 200;
const ACTION_ATTRIBUTES = "[data-action],[data-click],[data-toggle],[data-bs-toggle],[data-href],[jsaction]";

export function takesClicks(element: Element, look: layout.Look, outer: Context): boolean {
  if (listening.has(element) || (look.pointer && !outer.pointer) || element.hasAttribute("onclick")) return true;
  if (!element.hasAttributes()) return false;
  if (attribute(element, "draggable") === "true" && element.localName !== "img") return true;
  if (!outer.delegated || look.overflow === "scroll") return false;
  return element.matches(ACTION_ATTRIBUTES) || (attribute(element, "tabindex") === "0" && isFocusableButton(element));
}

/** Whether a clickable element is one button and not a card or a container of others. */
export function isSimple(element: Element, look: layout.Look): boolean {
  if (shadowOf(element) || /^(tr|td|th|h[1-6])$/.test(element.localName) || attribute(element, "role")) return false;
  if (element.localName === "svg") return true;
  // What a slot shows is not among its children.
  if (element.localName === "slot" || element.querySelector("slot")) return false;
  if (!element.firstElementChild) return (element.textContent ?? "").length <= MAX_CLICKABLE_TEXT;
  if (look.flow === "block" || element.querySelector(CONTROL_SELECTOR)) return false;
  const inner = [...element.querySelectorAll("*")];
  const isActive = (child: Element): boolean =>
    listening.has(child) || !!shadowOf(child)?.querySelector(CONTROL_SELECTOR);
  return (element.textContent ?? "").length <= MAX_CLICKABLE_TEXT && !inner.some(isActive);
}

export function isClickableShape(shape: Element): boolean {
  return listening.has(shape) || (layout.lookOf(shape).pointer && !layout.lookOf(shape.parentElement ?? shape).pointer);
}
