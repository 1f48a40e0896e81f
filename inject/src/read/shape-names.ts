// Names for the shapes of a diagram, whose text is drawn beside them and not in them.

import { codeWords, hasWords, squeeze } from "../page/text";
import { attribute } from "../page/tree";

const MAX_GROUPS = 3;
// A group with more texts is a part of the diagram, and no single node.
const MAX_TEXTS = 3;

/** The text of the shape's group. A shape that does not lie under that text also gets the word for its part. */
export function shapeName(shape: Element): string {
  if (!shape.matches("svg *") || hasWords(shape.textContent ?? "")) return "";
  // A connector lies between nodes, and is none of them.
  const drawn = shape.firstElementChild ? [...shape.children] : [shape];
  if (drawn.every((part) => part.matches("path,line,polyline") && getComputedStyle(part).fill === "none")) return "connector";
  let group = shape.parentElement;
  for (let level = 0; group?.localName === "g" && level < MAX_GROUPS; level++, group = group.parentElement) {
    const texts = [...group.querySelectorAll("text")].filter((text) => hasWords(text.textContent ?? ""));
    if (texts.length > MAX_TEXTS) break;
    if (!texts[0]) continue;
    const label = squeeze(texts[0].textContent ?? "");
    return liesUnder(shape, texts[0]) ? label : `${label} ${partOf(shape, group)}`.trim();
  }
  return "";
}

function liesUnder(shape: Element, text: Element): boolean {
  const [box, { x, y, width, height }] = [shape.getBoundingClientRect(), text.getBoundingClientRect()];
  return box.left <= x + width / 2 && x + width / 2 <= box.right && box.top <= y + height / 2 && y + height / 2 <= box.bottom;
}

function partOf(shape: Element, group: Element): string {
  const part = [...group.children].find((child) => child.contains(shape)) ?? shape;
  return codeWords(attribute(part, "class").trim().split(" ", 1)[0] ?? "").at(-1) ?? "";
}
