// Which canvas an element stands for, and where on screen it draws.

import { Refused } from "../act/refusal";
import type { Targets } from "../act/targets";
import { takesPointer } from "../page/layout";
import { closest, elementAt, shadowOf } from "../page/tree";
import type { Canvas } from "../protocol";

const MAX_CANDIDATES = 10;

export function canvasOf(id: string, targets: Targets): Canvas {
  const canvas = topOf(within(id, targets));
  const [box, style] = [canvas.getBoundingClientRect(), getComputedStyle(canvas)];
  const [across, down] = [box.width / canvas.offsetWidth || 0, box.height / canvas.offsetHeight || 0];
  const edge = (side: string): number =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
    Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const drawing = {
    x: edge("left") * across,
    y: edge("top") * down,
    width: box.width - (edge("left") + edge("right")) * across,
    height: box.height - (edge("top") + edge("bottom")) * down,
  };
  const stretch = (drawing.width / drawing.height) * (canvas.height / canvas.width);
  const refitted = style.objectFit === "none" || (style.objectFit !== "fill" && Math.abs(stretch - 1) > 0.01);
  return {
    id: targets.itemFor(canvas).id ?? id,
    width: box.width,
    height: box.height,
    drawing,
    distorted: refitted || closest(canvas, isTurned) !== null,
  };
}

function within(id: string, targets: Targets): HTMLCanvasElement {
  const { element } = targets.resolve(id);
  if (element instanceof HTMLCanvasElement) return element;
  const inside = [...(shadowOf(element) ?? element).querySelectorAll("canvas")].filter((c) => c.checkVisibility());
  const [first] = inside;
  if (!first) throw new Refused("invalid_argument", `${id} is no canvas and holds none. Use find with kind=canvas.`);
  if (inside.every((other) => isStacked(first, other))) return first;
  const related = inside.slice(0, MAX_CANDIDATES).map((canvas) => targets.itemFor(canvas));
  throw new Refused("ambiguous", `${id} holds ${inside.length} canvases. Use the id of the one you mean:`, related);
}

/** Fabric and Konva stack canvases, and a press aimed at a lower one would be refused as covered. */
function topOf(canvas: HTMLCanvasElement): HTMLCanvasElement {
  const stack = [...(canvas.parentNode?.children ?? [])].filter(
    (other) => other instanceof HTMLCanvasElement && isStacked(canvas, other),
  ) as HTMLCanvasElement[];
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const hit = elementAt(x + width / 2, y + height / 2);
  return stack.find((layer) => layer === hit) ?? stack.findLast(takesPointer) ?? canvas;
}

function isStacked(a: Element, b: Element): boolean {
  const [one, other] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  return (["x", "y", "width", "height"] as const).every((key) => Math.abs(one[key] - other[key]) < 1);
}

function isTurned(element: Element): boolean {
  const style = getComputedStyle(element);
  const { a, b, c, d } = new DOMMatrix(style.transform);
  const rotated = style.rotate !== "none" && style.rotate !== "0deg";
  return rotated || style.scale.includes("-") || a < 0 || d < 0 || Math.abs(b) + Math.abs(c) > 0.001;
}
