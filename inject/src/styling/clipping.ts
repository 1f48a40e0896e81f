// Which boxes cut an element off, after https://www.w3.org/TR/css-overflow-3/.

import { escapes, lookOf } from "../page/layout";
import { flatParent } from "../page/tree";

export interface Cut {
  by: Element;
  property: "overflow-x" | "overflow-y";
  pixels: number;
  scrolls: boolean;
}

/** The page's own overflow belongs to the viewport. */
function isPage(element: Element): boolean {
  return element === document.documentElement || element === document.body;
}

/** The boxes around an element whose overflow applies to it, the nearest first. */
export function* clippersOf(element: Element): Generator<Element> {
  let positioned = element;
  for (let outer = flatParent(element); outer && !isPage(outer); outer = flatParent(outer)) {
    if (escapes(positioned, lookOf(positioned), outer)) continue;
    positioned = outer;
    if (lookOf(outer).overflow !== "visible") yield outer;
  }
}

/** How much of a rectangle lies outside an element's box, on the axes that it clips. */
export function cutsBy(by: Element, box: DOMRect): Cut[] {
  const [style, outer] = [getComputedStyle(by), by.getBoundingClientRect()];
  const beyond = (start: number, end: number, from: number, to: number): number =>
    Math.round(Math.min(end - start, Math.max(0, from - start) + Math.max(0, end - to)));
  const axes = [
    ["overflow-x", beyond(box.left, box.right, outer.left, outer.right)],
    ["overflow-y", beyond(box.top, box.bottom, outer.top, outer.bottom)],
  ] as const;
  return axes.flatMap(([property, pixels]) => {
    const overflow = style.getPropertyValue(property);
    return overflow === "visible" || pixels < 1 ? [] : { by, property, pixels, scrolls: /auto|scroll/.test(overflow) };
  });
}

export function contentBoxOf(node: Node): DOMRect {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** The pixels by which a rectangle passes the side of the viewport that the page grows towards. */
export function pastViewport(box: DOMRect): number {
  const isReversed = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  return Math.round(isReversed ? -(box.left + scrollX) : box.right + scrollX - document.documentElement.clientWidth);
}
