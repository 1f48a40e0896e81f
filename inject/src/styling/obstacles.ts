// Why an element is hidden, clipped or covered.

import { isClippedAway, isOffScreen, lookOf, textLookOf } from "../page/layout";
import { closest, contains, elementAt, flatParent } from "../page/tree";
import { type Cut, clippersOf, contentBoxOf, cutsBy, pastViewport } from "./clipping";

export interface Obstacle {
  kind: "hidden" | "clipped" | "covered" | "outside";
  by: Element;
  text: string;
  property?: string;
}

const HIDING = [
  ["display", "none"],
  ["opacity", "0"],
] as const;

function styleOf(element: Element | null, property: string): string {
  return element ? getComputedStyle(element).getPropertyValue(property) : "";
}

export function obstaclesOf(element: Element): Obstacle[] {
  const hidden = whyHidden(element);
  return hidden.length > 0 ? hidden : [...whyClipped(element), ...whyOutside(element), ...whyCovered(element)];
}

function whyHidden(element: Element): Obstacle[] {
  const found: Obstacle[] = [];
  const add = (by: Element, text: string, property?: string): number =>
    found.push({ kind: "hidden", by, text, property });
  for (let by: Element | null = element; by; by = flatParent(by)) {
    for (const [property, value] of HIDING) if (styleOf(by, property) === value) add(by, "", property);
    if (by !== element && styleOf(by, "content-visibility") === "hidden") add(by, "", "content-visibility");
    const isFolded = by.matches("details:not([open])") && by !== element && !element.closest("summary");
    if (isFolded) add(by, "The details element is closed.");
    if (by.checkVisibility() && isClippedAway(by, lookOf(by))) add(by, "Its box shows nothing.", collapsing(by));
  }
  if (styleOf(element, "visibility") !== "visible") {
    const source = closest(element, (one) => styleOf(flatParent(one), "visibility") === "visible");
    add(source ?? element, "", "visibility");
  }
  if (found.length > 0 || styleOf(element, "display") === "contents") return found;
  const [box, content] = [element.getBoundingClientRect(), contentBoxOf(element)];
  if (!element.checkVisibility()) add(element, "Its parent does not draw it.");
  else if (box.width * box.height === 0 && content.width * content.height === 0) {
    add(element, "It has no size.", box.width === 0 ? "width" : "height");
  } else if (element.textContent?.trim() && !textLookOf(element).legible) {
    add(element, "Its text is transparent, tiny or indented away.");
  }
  return found;
}

function collapsing(element: Element): string {
  const set = ["clip-path", "scale", "transform", "clip"].find((name) => !/^(none|auto)$/.test(styleOf(element, name)));
  const side = element.getBoundingClientRect().height <= 1 ? "height" : "width";
  return set ?? (styleOf(element, `max-${side}`) === "none" ? side : `max-${side}`);
}

function whyClipped(element: Element): Obstacle[] {
  const box = element.getBoundingClientRect();
  const describe = (what: string, { by, property, pixels, scrolls }: Cut): Obstacle => {
    const text = `${pixels}px of ${what} ${scrolls ? "are scrolled out of sight" : "are cut off"}.`;
    return { kind: "clipped", by, property, text };
  };
  const own = lookOf(element).overflow === "clip" ? cutsBy(element, contentBoxOf(element)) : [];
  const outer = [...clippersOf(element)].flatMap((by) => cutsBy(by, box));
  return [...own.map((cut) => describe("its content", cut)), ...outer.map((cut) => describe("it", cut))];
}

function whyOutside(element: Element): Obstacle[] {
  const inScroller = !clippersOf(element).next().done;
  const away = closest(element, (one) => isOffScreen(one, lookOf(one), inScroller));
  if (away) return [{ kind: "outside", by: away, text: "It is placed where no scrolling reaches." }];
  const past = inScroller ? 0 : pastViewport(element.getBoundingClientRect());
  return past > 0 ? [{ kind: "outside", by: element, text: `It reaches ${past}px past the viewport's side.` }] : [];
}

function whyCovered(element: Element): Obstacle[] {
  const box = element.getClientRects()[0];
  if (!box || styleOf(element, "pointer-events") === "none") return [];
  const points = [0.2, 0.5, 0.8].flatMap((x) => [0.2, 0.5, 0.8].map((y) => [x, y] as const));
  const covers = new Map<Element, number>();
  for (const [across, down] of points) {
    const [x, y] = [box.left + box.width * across, box.top + box.height * down];
    const top = elementAt(x, y);
    if (!top || contains(element, top) || contains(top, element)) continue;
    // What is drawn where the element has been clipped away does not cover it.
    if ([...clippersOf(element)].some((by) => cutsBy(by, new DOMRect(x, y, 1, 1)).length > 0)) continue;
    const layer = closest(top, (one) => !contains(one, element) && styleOf(one, "position") !== "static") ?? top;
    covers.set(layer, (covers.get(layer) ?? 0) + 1);
  }
  return [...covers].map(([by, count]) => ({
    kind: "covered",
    by,
    text: `It lies over ${count === points.length ? "all" : "a part"} of the element.`,
    property: styleOf(by, "z-index") === "auto" ? "position" : "z-index",
  }));
}
