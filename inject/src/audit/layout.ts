// Content that does not fit: wider than the viewport, or cut off by a box.

import { lookOf } from "../page/layout";
import { shorten, squeeze } from "../page/text";
import { closest, flatChildren, TEXT_NODE } from "../page/tree";
import { clippersOf, contentBoxOf, cutsBy, pastViewport } from "../styling/clipping";
import type { Fault, Surveyed } from "./survey";

// Glyph boxes are taller than a tight line, and lose nothing by it.
const SLACK = { "overflow-x": 2, "overflow-y": 4 };

function textsIn(element: Element): Node[] {
  return flatChildren(element).filter((child) => child.nodeType === TEXT_NODE && child.nodeValue?.trim());
}

/** Only the outermost element that sticks out is a fault, since what is in it has to follow. */
export function* overflows(all: Surveyed[]): Generator<Fault> {
  const faulty = new Set<Element>();
  for (const { element, drawn } of all) {
    const box = element.getBoundingClientRect();
    const own = box.height > 0 ? pastViewport(box) : 0;
    const past = Math.max(own, ...textsIn(element).map((text) => pastViewport(contentBoxOf(text))));
    if (!drawn || past <= 1 || !clippersOf(element).next().done) continue;
    if (own <= 1 && lookOf(element).overflow !== "visible") continue;
    // A drawer waits outside the viewport.
    const isParked = past >= box.width && document.documentElement.scrollWidth <= document.documentElement.clientWidth;
    if (isParked || closest(element, (one) => faulty.has(one))) continue;
    faulty.add(element);
    const what = own > 1 ? `${Math.round(box.width)}px wide,` : "its text is";
    yield { rule: "overflow", element, text: `${what} ${past}px too far` };
  }
}

export function* clippedTexts(all: Surveyed[]): Generator<Fault> {
  for (const { element, drawn } of all) {
    const texts = drawn && element.localName !== "textarea" ? textsIn(element) : [];
    const own = lookOf(element).overflow !== "visible" && element !== document.body;
    const by = texts.length > 0 && (own ? element : clippersOf(element).next().value);
    if (!by) continue;
    for (const text of texts) {
      const box = contentBoxOf(text);
      const cuts = cutsBy(by, box).filter(({ scrolls, pixels, property }) => !scrolls && pixels > SLACK[property]);
      // Text that is wholly out of its box is a slide that waits its turn, or a name for screen readers.
      const isWhole = cuts.some((cut) => cut.pixels >= (cut.property === "overflow-x" ? box.width : box.height) - 1);
      if (!cuts[0] || isWhole) continue;
      const { textOverflow, webkitLineClamp } = getComputedStyle(by);
      const isMarked = cuts[0].property === "overflow-x" ? textOverflow !== "clip" : webkitLineClamp !== "none";
      const start = shorten(squeeze(text.nodeValue ?? ""), 40);
      const other = by === element ? undefined : by;
      yield { rule: isMarked ? "ellipsis" : "clipped", element, other, text: `${cuts[0].pixels}px of: ${start}` };
      break;
    }
  }
}
