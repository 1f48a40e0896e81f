// The flat tree: the DOM as it is rendered, through shadow roots and slots.

import { internalsOf } from "./internals";

const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;
const FRAGMENT_NODE = 11;

// An isolated world sees neither closed roots nor listeners; the driver supplies them.
const closedRoots = new WeakMap<Element, ShadowRoot>();
export const listening = new WeakSet<Node>();
/** The roots of frameworks, which listen for all that is in them and are no controls themselves. */
export const delegating = new WeakSet<Node>();
/** What agentweb draws for a person, which is no part of the page. */
export const overlays = new WeakSet<Element>();
export const frameIds = new WeakMap<Element, string>();

export function adoptClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | null {
  return element.shadowRoot ?? closedRoots.get(element) ?? null;
}

export function isElement(node: Node): node is Element {
  return node.nodeType === ELEMENT_NODE;
}

export function isShadowRoot(node: Node): node is ShadowRoot {
  return node.nodeType === FRAGMENT_NODE && "host" in node;
}

export function flatChildren(element: Element): Node[] {
  if (element.localName === "slot") {
    const assigned = (element as HTMLSlotElement).assignedNodes?.() ?? [];
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function flatParent(node: Node): Element | null {
  const parent = node.parentNode;
  if (!parent) return null;
  if (isShadowRoot(parent)) return parent.host;
  if (!isElement(parent)) return null;
  const root = shadowOf(parent);
  return (root && slotOf(node, root)) ?? parent;
}

function slotOf(node: Node, root: ShadowRoot): HTMLSlotElement | undefined {
  const open = (node as Element).assignedSlot;
  if (open) return open;
  return [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node));
}

export function closest(start: Element | null, test: (element: Element) => boolean): Element | null {
  for (let element = start; element; element = flatParent(element)) if (test(element)) return element;
  return null;
}

export function contains(ancestor: Element, element: Element | null): boolean {
  return closest(element, (candidate) => candidate === ancestor) !== null;
}

/** Whether more than one element in a box matches. It stops at the second, where a query would find them all. */
export function holdsSeveral(box: Element, selector: string): boolean {
  let found = 0;
  let element = box.firstElementChild;
  while (element && found < 2) {
    if (element.matches(selector)) found++;
    element = element.firstElementChild ?? nextWithin(element, box);
  }
  return found > 1;
}

function nextWithin(start: Element, box: Element): Element | null {
  for (let element: Element | null = start; element && element !== box; element = element.parentElement) {
    if (element.nextElementSibling) return element.nextElementSibling;
  }
  return null;
}

export function rootOf(element: Element): Document | ShadowRoot {
  const root = element.getRootNode();
  return isShadowRoot(root) ? root : document;
}

/** The elements that an attribute such as aria-labelledby names. */
export function referenced(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.trim();
  if (!ids) return [];
  const root = rootOf(element);
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

export function focusedElement(): Element | null {
  let active = document.activeElement;
  while (active) {
    const inner = shadowOf(active)?.activeElement;
    if (!inner) break;
    active = inner;
  }
  return active;
}

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || inner.getRootNode() !== shadowOf(hit)) break;
    hit = inner;
  }
  return hit;
}

export function attribute(element: Element, name: string): string {
  return element.getAttribute(name) ?? internalsOf(element)?.[name] ?? "";
}

/** The value that ARIA gives a slider or the like, if any. */
export function declaredValue(element: Element): string | null {
  return attribute(element, "aria-valuetext") || attribute(element, "aria-valuenow") || null;
}

export function isInert(element: Element): boolean {
  const nearest = element.closest("[inert],dialog[open]");
  // A modal dialog escapes the inertness of what is around it.
  if (nearest?.hasAttribute("inert")) return true;
  if (nearest) return !nearest.matches(":modal") && !!nearest.parentElement && isInert(nearest.parentElement);
  const root = element.getRootNode();
  return isShadowRoot(root) && isInert(root.host);
}

/** Whether the element next to one is of the same kind, as the cards of a list or the columns of a board are. */
export function hasLikeBeside(element: Element): boolean {
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  return neighbours.some((other) => other && kindOf(other) === kindOf(element));
}

export function inputType(element: Element): string {
  return element.localName === "input" ? attribute(element, "type").toLowerCase() || "text" : "";
}

/** An element's tag and first class, which the items of a list have in common. */
export function kindOf(element: Element): string {
  return `${element.localName} ${attribute(element, "class").trim().split(/\s/, 1)[0]}`;
}
