// The arrow that opens an item of a tree. In many trees a click on the item only selects it.

import { type Entity, makeEntity } from "../model/parts";
import { generatedContent, lookOf, pictureOf, smallerThan } from "../page/layout";
import { hasWords } from "../page/text";
import { attribute, flatChildren, isElement } from "../page/tree";
import { CONTROL_SELECTOR } from "./roles";

const MAX_DEPTH = 6;

export function arrowOf(item: Entity): Entity | undefined {
  const expanded = item.role === "treeitem" ? attribute(item.element, "aria-expanded") : "";
  const arrow = expanded && leadingIcon(item.element, 0);
  return arrow ? makeEntity(arrow, "btn", "button", `Toggle ${item.label}`) : undefined;
}

/** Null once text or a control has come, after which there is no arrow. */
function leadingIcon(box: Element, depth: number): Element | null | undefined {
  for (const child of flatChildren(box)) {
    if (!isElement(child)) {
      if (child.nodeName === "#text" && hasWords(child.nodeValue ?? "")) return null;
      continue;
    }
    const look = lookOf(child);
    if (look.flow === "none" || !look.visible || child.localName === "style") continue;
    if (child.matches(CONTROL_SELECTOR)) return null;
    if (isIcon(child)) return child;
    const inner = depth < MAX_DEPTH ? leadingIcon(child, depth + 1) : undefined;
    if (inner !== undefined) return inner;
  }
  return undefined;
}

function isIcon(element: Element): boolean {
  if (smallerThan(element, 4)) return false;
  if (element.matches("svg,img") || element.localName.endsWith("-icon")) return true;
  if (element.firstElementChild || hasWords(element.textContent ?? "")) return false;
  const glyph = generatedContent(element, "::before")?.content ?? '""';
  return element.localName === "i" || glyph !== '""' || !!element.textContent?.trim() || pictureOf(element) !== "";
}
