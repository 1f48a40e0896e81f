// Where on screen an element can be hit.

import { boxOf, intersect } from "../model/viewport";
import { inSight } from "../page/layout";
import { isLine } from "../page/paint";
import { attribute, closest, contains, elementAt, flatParent } from "../page/tree";
import type { Point } from "../protocol";
import { controlOf, labelsOf } from "../read/labels";
import { CONTROL_SELECTOR, isNativeField } from "../read/roles";
import { isInsideWidget, mayHaveStandIn, standInOf } from "../read/stand-ins";
import { boxAround, chipsOf } from "../widgets/box";
import { isSeen } from "../widgets/on-screen";

// The centre first, then towards the edges and corners.
const SPOTS = [0.5, 0.2, 0.8, 0.04, 0.96];
const ALONG = [0.5, 0.35, 0.65, 0.2, 0.8, 0.42, 0.58, 0.1, 0.9];
const MAX_BOXES = 6;

/** The elements that a person would point at to work this one. */
export function surfacesOf(element: Element): Element[] {
  if (element.localName === "area") {
    const name = attribute(element.closest("map") ?? element, "name");
    return [...document.images].filter((image) => attribute(image, "usemap") === `#${name}`);
  }
  const labels = isNativeField(element) || mayHaveStandIn(element) ? labelsOf(element).filter(inSight) : [];
  const box = element.getBoundingClientRect();
  const usable = box.width > 2 && box.height > 2 && box.right + scrollX > 0;
  const isWidget = element.matches("[role=combobox]") || isInsideWidget(element);
  const standIn = isWidget && (!usable || !isSeen(element)) ? standInOf(element) : undefined;
  if (standIn) return [standIn, ...labels];
  return usable || labels.length === 0 ? [element, ...labels] : labels;
}

/** Whether a press on `hit` works `element`, and not some other control in it or over it. */
export function reaches(hit: Element | null, element: Element): boolean {
  const acts = (candidate: Element): boolean => candidate === element || candidate.matches(`${CONTROL_SELECTOR},label`);
  if (!hit) return false;
  if (contains(element, hit)) {
    const actor = closest(hit, acts) as Element;
    return actor === element || (actor.localName === "label" && !controlOf(actor)) || isSameAction(element, actor);
  }
  const actor = closest(hit, acts);
  return actor?.localName === "label" && controlOf(actor) === element;
}

/** A heading or menu item that is nothing but a link, or a widget built around one native control. */
function isSameAction(outer: Element, inner: Element): boolean {
  const text = (element: Element): string => element.textContent?.trim() ?? "";
  return (
    outer.querySelectorAll(CONTROL_SELECTOR).length <= 1 &&
    (text(outer) === text(inner) || outer.matches(CONTROL_SELECTOR))
  );
}

/** Whether `hit` is the artwork or placeholder that a page draws over a field. */
export function decorates(hit: Element | null, field: Element): boolean {
  if (!hit || !isNativeField(field)) return false;
  const control = closest(hit, (element) => element.matches(CONTROL_SELECTOR));
  if (control && !(control.matches("[role=combobox]") && contains(control, field))) return false;
  if (field.matches("[role=combobox]")) {
    // A press on a chip may remove it.
    const box = boxAround(field);
    if (contains(box, hit)) return !chipsOf(field, box).some((chip) => contains(chip.remover, hit));
  }
  if (isInsideWidget(field) && !isSeen(field) && contains(standInOf(field) ?? field, hit)) return true;
  let frame = flatParent(field);
  for (let up = 0; frame && up < 3; up++, frame = flatParent(frame)) {
    if (frame.getBoundingClientRect().height > Math.max(80, field.getBoundingClientRect().height + 40)) return false;
    if (contains(frame, hit)) return true;
  }
  return false;
}

/** Points in the viewport to try, on each line box of a wrapped element. */
export function* pointsOn(surface: Element, element: Element): Generator<Point> {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  if (surface instanceof SVGElement) yield* pointsAlong(surface);
  const boxes = element.localName === "area" ? [areaBounds(element, surface)] : [...surface.getClientRects()];
  const drawn = boxes.filter((box) => box.width > 0 && box.height > 0).slice(0, MAX_BOXES);
  if (drawn.length === 0) drawn.push(boxOf(surface));
  const seen = drawn.map((box) => intersect(box, screen)).filter((box) => box.right > box.left && box.bottom > box.top);
  for (const down of SPOTS) {
    for (const across of SPOTS) {
      for (const box of seen)
        yield { x: box.left + (box.right - box.left) * across, y: box.top + (box.bottom - box.top) * down };
    }
  }
}

/** Points on the strokes of a drawing that has no fill, of which its box may hold next to nothing. */
function* pointsAlong(drawing: SVGElement): Generator<Point> {
  const shapes = [drawing, ...drawing.querySelectorAll("*")].filter((part) => part instanceof SVGGeometryElement);
  if (drawing.localName === "svg" || !shapes.some(isLine)) return;
  for (const share of ALONG) {
    for (const shape of shapes.slice(0, MAX_BOXES).filter((one) => one.checkVisibility())) {
      const { x, y } = shape
        .getPointAtLength(shape.getTotalLength() * share)
        .matrixTransform(shape.getScreenCTM() ?? undefined);
      // Mouse events tell whole pixels, and a hairline may hold only one of those around the point.
      for (const across of [Math.round, Math.floor, Math.ceil]) {
        for (const down of [Math.round, Math.floor, Math.ceil]) yield { x: across(x), y: down(y) };
      }
    }
  }
}

// https://html.spec.whatwg.org/multipage/image-maps.html#attr-area-coords
function areaBounds(area: Element, image: Element): DOMRect {
  const box = image.getBoundingClientRect();
  const numbers = attribute(area, "coords")
    .split(/[\s,]+/)
    .map(Number);
  if (numbers.length < 3) return box;
  const [x = 0, y = 0, radius = 0] = numbers;
  if (numbers.length === 3) return new DOMRect(box.left + x - radius, box.top + y - radius, radius * 2, radius * 2);
  const [xs, ys] = [numbers.filter((_, i) => i % 2 === 0), numbers.filter((_, i) => i % 2 === 1)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(box.left + left, box.top + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

export function hitAt(point: Point): Element | null {
  return elementAt(point.x, point.y);
}

/** Converts a point in a frame's viewport to this one, through any affine transforms. */
export function throughFrame(frame: HTMLElement, point: Point): Point {
  let matrix = new DOMMatrix();
  for (let element: Element | null = frame; element; element = flatParent(element)) {
    const style = getComputedStyle(element);
    const own = new DOMMatrix().scale(Number(style.zoom) || 1);
    if (style.rotate !== "none") own.rotateSelf(Number.parseFloat(style.rotate) || 0);
    if (style.scale !== "none") own.scaleSelf(...(style.scale.split(" ").map(Number) as [number, number?]));
    matrix = own.multiply(new DOMMatrix(style.transform)).multiply(matrix);
  }
  const style = getComputedStyle(frame);
  // Such a transform maps the centre of a box to the centre of its bounding box.
  const x = point.x + frame.clientLeft + Number.parseFloat(style.paddingLeft) - frame.offsetWidth / 2;
  const y = point.y + frame.clientTop + Number.parseFloat(style.paddingTop) - frame.offsetHeight / 2;
  const box = frame.getBoundingClientRect();
  return {
    x: box.left + box.width / 2 + matrix.a * x + matrix.c * y,
    y: box.top + box.height / 2 + matrix.b * x + matrix.d * y,
  };
}
