// Scrolls what a person would: the named box, an open layer, the window, or the largest box in view.

import { findLayers } from "../model/layers";
import type { Model } from "../model/model";
import type { Line } from "../model/parts";
import { elementOf, intersect } from "../model/viewport";
import { scrollRoomOf } from "../page/layout";
import { closest, contains, elementAt, frameIds } from "../page/tree";
import type { Scrolled, ScrollRequest } from "../protocol";
import type { Held } from "./held";

// A lower box only cuts off its text.
const MIN_WINDOW = 60;
const MAX_LINES = 500;

export function scroll(request: ScrollRequest, named: Element | undefined, model: Model, held: Held): Scrolled {
  const scrolls = (element: Element): boolean => {
    const room = scrollRoomOf(element);
    return (request.dy !== 0 ? room.above + room.below : room.left + room.right) > 1;
  };
  const box = named ? (frameIds.has(named) ? named : closest(named, scrolls)) : defaultBox(request, scrolls, model);
  const frame = box && frameIds.get(box);
  if (frame) return { moved: 0, frame };
  const wheeled = request.noWheel ? undefined : wheelBox(request, named, box ?? undefined, model);
  if (wheeled) return { moved: 0, wheel: held.hold({ element: wheeled, name: request.id || "The list" }) };
  const target = box ?? document.scrollingElement ?? document.documentElement;
  const [left, top] = [target.scrollLeft, target.scrollTop];
  target.scrollBy({ left: request.dx, top: request.dy, behavior: "instant" });
  return { moved: Math.round(Math.abs(target.scrollLeft - left) + Math.abs(target.scrollTop - top)) };
}

function defaultBox(request: ScrollRequest, scrolls: (element: Element) => boolean, model: Model): Element | undefined {
  const boxesIn = (lines: Line[]): Element[] =>
    lines
      .flatMap(({ head }) =>
        head?.kind === "frame" || (head?.kind === "scroll" && scrolls(head.element)) ? [head.element] : [],
      )
      .filter((element) => areaInView(element) > 0)
      .sort((a, b) => areaInView(b) - areaInView(a));
  const { front, modal } = findLayers(model);
  const inLayer = boxesIn([...front, ...modal])[0];
  if (inLayer) return inLayer;
  if (windowScrolls(request)) return undefined;
  return boxesIn(model.lines)[0] ?? (document.body && scrolls(document.body) ? document.body : undefined);
}

function windowScrolls(request: ScrollRequest): boolean {
  const page = document.scrollingElement ?? document.documentElement;
  return (request.dy !== 0 ? page.scrollHeight - innerHeight : page.scrollWidth - innerWidth) > 1;
}

/** A box that is nearer than what the browser would scroll, and that a script may scroll by the wheel. */
function wheelBox(
  request: ScrollRequest,
  named: Element | undefined,
  scroller: Element | undefined,
  model: Model,
): Element | undefined {
  const clips = (box: Element): boolean =>
    /hidden|clip/.test(getComputedStyle(box).overflow) && box.clientHeight > MIN_WINDOW && areaInView(box) > 0;
  const windowAround = (element: Element): Element | undefined => {
    const box = closest(element, (outer) => outer === scroller || outer === document.body || clips(outer));
    return box && box !== scroller && box !== document.body ? box : undefined;
  };
  const isStuck = !scroller && !windowScrolls(request);
  if (named) return windowAround(named) ?? (isStuck ? named : undefined);
  const { front } = findLayers(model);
  if (!isStuck && (front.length === 0 || front.some((line) => scroller && contains(scroller, elementOf(line)))))
    return undefined;
  const lines = (front.length > 0 ? front : model.lines).slice(0, MAX_LINES);
  const boxes = new Set(lines.flatMap((line) => windowAround(elementOf(line)) ?? []));
  const largest = [...boxes].sort((a, b) => areaInView(b) - areaInView(a))[0];
  // A Flutter application or a deck of slides fills the window, and scrolls by script alone.
  return largest ?? (isStuck ? (elementAt(innerWidth / 2, innerHeight / 2) ?? undefined) : undefined);
}

function areaInView(element: Element): number {
  const seen = intersect(element.getBoundingClientRect(), { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  return Math.max(0, seen.right - seen.left) * Math.max(0, seen.bottom - seen.top);
}
