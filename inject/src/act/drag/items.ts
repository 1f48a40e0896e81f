// The items of a list that can be rearranged, known by how they repeat.

import { attribute, contains, flatChildren, flatParent, isElement } from "../../page/tree";
import { isSeen, lineage, onSameRow, rectOf, textIn } from "../../widgets/on-screen";

const MAX_LEVELS = 6;
const MAX_ITEMS = 2000;
const ITEM = "li,tr,[draggable=true],[aria-roledescription],[role=listitem],[role=row],[role=option],[role=treeitem]";
const CELL = "td,th,[role=cell],[role=gridcell]";

/** Libraries add classes to the item that is held, so one in common is enough. */
export function areAlike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName || attribute(a, "role") !== attribute(b, "role")) return false;
  return a.classList.length === 0 || b.classList.length === 0 || sharesClass(a, b);
}

function sharesClass(a: Element, b: Element): boolean {
  return [...a.classList].some((name) => b.classList.contains(name));
}

export function childrenLike(list: Element, sample: Element): Element[] {
  const children = flatChildren(list).filter(isElement).slice(0, MAX_ITEMS);
  return children.filter((child) => areAlike(child, sample) && rectOf(child).height > 0);
}

function isItem(element: Element): boolean {
  if (element.matches(CELL) || element === document.body) return false;
  const siblings = childrenLike(flatParent(element) ?? element, element);
  return element.matches(ITEM) || siblings.some((other) => other !== element && sharesClass(other, element));
}

export function itemAround(element: Element): Element | undefined {
  return lineage(element, MAX_LEVELS).find(isItem);
}

/** The items that two elements are parts of, if those are of one kind. */
export function itemsAround(source: Element, target: Element): [Element, Element] | undefined {
  const apart = (element: Element, other: Element): Element[] =>
    lineage(element, MAX_LEVELS).filter((box) => !contains(box, other) && !box.matches(CELL));
  const pairs = apart(source, target).flatMap((a) => apart(target, source).map((b): [Element, Element] => [a, b]));
  const alike = pairs.filter(([a, b]) => areAlike(a, b));
  const areSiblings = ([a, b]: [Element, Element]): boolean => flatParent(a) === flatParent(b);
  const inner = alike.find(([a, b]) => isItem(a) || isItem(b));
  const outer = alike.find(areSiblings);
  if (!inner || !outer) return inner ?? outer;
  // Repeated parts of a card, such as its lines, are not what moves. Cards in two columns are.
  return inner[0].matches(ITEM) || (isBoxed(inner[0]) && isBoxed(inner[1])) ? inner : outer;
}

function isBoxed(element: Element): boolean {
  const style = getComputedStyle(element);
  const isFilled = style.backgroundColor !== "rgba(0, 0, 0, 0)";
  return isFilled || style.boxShadow !== "none" || Number.parseFloat(style.borderBottomWidth) > 0;
}

/** In the order in which a person reads them. Some lists never move their nodes, only draw them elsewhere. */
export function inReadingOrder(items: Element[]): Element[] {
  const sign = items[0] && getComputedStyle(items[0]).direction === "rtl" ? -1 : 1;
  const boxes = items.map((item) => ({ item, box: rectOf(item) }));
  boxes.sort((a, b) => (onSameRow(a.box, b.box) ? (a.box.left - b.box.left) * sign : a.box.top - b.box.top));
  return boxes.map(({ item }) => item);
}

/** What an item says, without the sign on its handle. */
export function nameOf(item: Element): string {
  const text = textIn(item).replace(/^[^\p{L}\p{N}]+\s|^[\p{So}\p{Sm}]+|\s[\p{So}\p{Sm}]+$/gu, "");
  return text || attribute(item.querySelector("[alt]") ?? item, "alt") || attribute(item, "aria-label");
}

/** An item that can be found again after the page has drawn it anew, or has renumbered it. */
export class Remembered {
  readonly name: string;

  constructor(readonly element: Element) {
    this.name = nameOf(element);
  }

  among(items: Element[]): Element | undefined {
    const seen = items.filter(isSeen);
    const withoutNumbers = (text: string): string => text.replace(/\d+/g, "");
    for (const plain of [String, withoutNumbers]) {
      const named = seen.filter((item) => plain(nameOf(item)) === plain(this.name));
      if (named.includes(this.element)) return this.element;
      if (named.length === 1) return named[0];
    }
    return undefined;
  }
}
