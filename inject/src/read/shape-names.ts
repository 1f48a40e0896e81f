// Names for the shapes of a diagram, whose text is drawn beside them and not in them.

import { isLine } from "../page/paint";
import { codeWords, hasWords, squeeze } from "../page/text";
import { attribute } from "../page/tree";

const MAX_GROUPS = 3;
// A group with more texts is a part of the diagram, and no single node.
const MAX_TEXTS = 3;
const MAX_NODES = 200;
const REACH = 8;

/** The text of the shape's group. A shape that does not lie under that text also gets the word for its part. */
export function shapeName(shape: Element): string {
  if (!shape.matches("svg *") || hasWords(shape.textContent ?? "")) return "";
  const drawn = shape.firstElementChild ? [...shape.children] : [shape];
  const shown = drawn.filter((part) => part.checkVisibility());
  if (shown[0] && shown.every((part) => part.matches("path,line,polyline") && isLine(part))) {
    return connectorName(shown[0] as SVGGeometryElement);
  }
  let group = shape.parentElement;
  for (let level = 0; group?.localName === "g" && level < MAX_GROUPS; level++, group = group.parentElement) {
    const texts = textsOf(group);
    if (texts.length > MAX_TEXTS) break;
    if (!texts[0]) continue;
    const label = squeeze(texts[0].textContent ?? "");
    return liesUnder(shape, texts[0]) ? label : `${label} ${partOf(shape, group)}`.trim();
  }
  return "";
}

/** Names the nodes at both ends, where each end touches exactly one. */
function connectorName(line: SVGGeometryElement): string {
  const nodes = [...(line.ownerSVGElement?.querySelectorAll("g[transform]:has(text)") ?? [])];
  if (nodes.length > MAX_NODES || !(line.getTotalLength() > 0)) return "connector";
  const labelsAt = (length: number): string[] => {
    const { x, y } = line.getPointAtLength(length).matrixTransform(line.getScreenCTM() ?? undefined);
    const touches = (node: Element): boolean => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return left - REACH <= x && x <= right + REACH && top - REACH <= y && y <= bottom + REACH;
    };
    const touched = nodes.filter((node) => !node.contains(line) && textsOf(node).length <= MAX_TEXTS && touches(node));
    return [
      ...new Set(touched.flatMap((node) => textsOf(node).slice(0, 1)).map((text) => squeeze(text.textContent ?? ""))),
    ];
  };
  const [from, to] = [labelsAt(0), labelsAt(line.getTotalLength())];
  return from.length === 1 && to.length === 1 ? `connector ${from[0]} → ${to[0]}` : "connector";
}

function textsOf(group: Element): Element[] {
  return [...group.querySelectorAll("text")].filter((text) => hasWords(text.textContent ?? ""));
}

function liesUnder(shape: Element, text: Element): boolean {
  const [box, { x, y, width, height }] = [shape.getBoundingClientRect(), text.getBoundingClientRect()];
  return (
    box.left <= x + width / 2 && x + width / 2 <= box.right && box.top <= y + height / 2 && y + height / 2 <= box.bottom
  );
}

function partOf(shape: Element, group: Element): string {
  const part = [...group.children].find((child) => child.contains(shape)) ?? shape;
  return codeWords(attribute(part, "class").trim().split(" ", 1)[0] ?? "").at(-1) ?? "";
}
