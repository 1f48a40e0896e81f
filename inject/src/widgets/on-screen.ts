// What a person sees of a widget's parts, whatever its markup says.

import { isClippedAway, type Look, lookOf } from "../page/layout";
import { squeeze } from "../page/text";
import { closest, contains, flatChildren, flatParent, isElement, TEXT_NODE } from "../page/tree";

const MAX_VISITS = 50_000;
const MAX_DEPTH = 60;
const FAR = 999;
const MAX_ICON = 48;

/** A run of text, and the box that it is laid out in. */
export interface Piece {
  text: string;
  element: Element;
}

export function rectOf(element: Element): DOMRect {
  return element.getBoundingClientRect();
}

function hides(element: Element, look: Look): boolean {
  return look.flow === "none" || look.transparent || isClippedAway(element, look);
}

export function isSeen(element: Element): boolean {
  if (!element.isConnected || !lookOf(element).visible) return false;
  for (let box: Element | null = element; box && box !== document.body; box = flatParent(box)) {
    const look = lookOf(box);
    if (hides(box, look)) return false;
    // What floats is laid out apart from the boxes around it.
    if (look.position === "fixed") return element.checkVisibility({ opacityProperty: true });
  }
  return true;
}

/** Every element in a box, through shadow roots and slots, but for the subtrees that `enters` turns down. */
export function descendants(root: Element, enters: (element: Element) => boolean = () => true): Element[] {
  const found: Element[] = [];
  const stack = [root];
  for (let element = stack.pop(); element && found.length < MAX_VISITS; element = stack.pop()) {
    if (element !== root && !enters(element)) continue;
    found.push(element);
    for (const child of flatChildren(element).reverse()) if (isElement(child)) stack.push(child);
  }
  return found;
}

export function seenWithin(root: Element): Element[] {
  return descendants(root, (element) => {
    const look = lookOf(element);
    return look.visible && !hides(element, look);
  });
}

/** The visible text in a box, in order, divided where its layout divides it. */
export function piecesIn(root: Element, skips: (element: Element) => boolean = () => false): Piece[] {
  const pieces: Piece[] = [];
  let open: Piece | undefined;
  const visit = (element: Element, box: Element, depth: number): void => {
    for (const child of flatChildren(element)) {
      if (child.nodeType === TEXT_NODE) {
        if (child.nodeValue?.trim() && isPushedAway(element)) continue;
        if (!open) pieces.push({ text: "", element: box });
        open = pieces.at(-1) as Piece;
        open.text += child.nodeValue;
      } else if (isElement(child) && depth < MAX_DEPTH && !skips(child) && !child.matches("svg,select,textarea")) {
        const look = lookOf(child);
        if (!look.visible || hides(child, look)) continue;
        const apart = child.localName === "br" || (look.flow !== "inline" && look.flow !== "contents");
        if (apart) open = undefined;
        visit(child, apart ? child : box, depth + 1);
        if (apart) open = undefined;
      }
    }
  };
  visit(root, root, 0);
  // Icon fonts draw private-use characters, and dates come wrapped in marks of direction.
  for (const piece of pieces) piece.text = squeeze(piece.text.replace(/[\ue000-\uf8ff\u200e\u200f\u2066-\u2069]/g, ""));
  return pieces.filter((piece) => piece.text);
}

/** An icon keeps its text for screen readers far to the side, or at no size. */
function isPushedAway(element: Element): boolean {
  const style = getComputedStyle(element);
  return Number.parseFloat(style.textIndent) <= -FAR || Number.parseFloat(style.fontSize) === 0;
}

export function textIn(root: Element): string {
  return piecesIn(root)
    .map((piece) => piece.text)
    .join(" ");
}

/** The small pictures in a box, outermost first: drawings, and boxes that hold no letter or digit. */
export function iconsIn(root: Element): Element[] {
  const icons: Element[] = [];
  for (const element of seenWithin(root)) {
    if (element === root || icons.some((icon) => contains(icon, element))) continue;
    const { width, height } = rectOf(element);
    const small = Math.min(width, height) >= 4 && Math.max(width, height) <= MAX_ICON;
    if (small && !/[\p{L}\p{N}]/u.test(textIn(element)) && isDrawn(element)) icons.push(element);
  }
  return icons;
}

/** Whether a box holds anything to see, unlike one that only indents. */
function isDrawn(box: Element): boolean {
  const draws = (element: Element): boolean => {
    const style = getComputedStyle(element);
    const generates = ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
    // Borders make an arrow of a box that is turned, or that has no width.
    const hasBorder = /[1-9]/.test(style.borderWidth);
    const isArrow = hasBorder && !element.firstElementChild && (style.transform !== "none" || style.width === "0px");
    return generates || isArrow || style.backgroundImage !== "none" || style.maskImage !== "none";
  };
  return textIn(box) !== "" || seenWithin(box).some((part) => part.matches("svg,img,button") || draws(part));
}

export function onSameRow(a: DOMRect, b: DOMRect): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;
}

/** The box that is positioned over the page and holds an element, but not its owner. */
export function floatAround(element: Element, owner: Element): Element | undefined {
  let outermost: Element | undefined;
  closest(element, (box) => {
    if (contains(box, owner)) return true;
    if (/absolute|fixed/.test(getComputedStyle(box).position) && rectOf(box).height > 0) outermost = box;
    return false;
  });
  return outermost;
}

/** An element and those around it, nearest first. */
export function lineage(element: Element, levels: number): Element[] {
  const found: Element[] = [];
  for (let box: Element | null = element; box && found.length <= levels; box = flatParent(box)) found.push(box);
  return found;
}
