// The words of a drawing: its labels, and the titles and descriptions of its parts.

import { squeeze } from "../page/text";
import { attribute } from "../page/tree";

const PARTS = "text,title,desc,foreignObject,[aria-label]";
const UNDRAWN = "defs,symbol,clipPath,mask,pattern,marker";
const SMALLEST_FIGURE = 100;

/** An icon's title is no part of a page's text. */
export function isFigure(svg: Element): boolean {
  const { width, height } = svg.getBoundingClientRect();
  return svg.querySelector("text,foreignObject") !== null || Math.min(width, height) >= SMALLEST_FIGURE;
}

/** Each text in the order of the source. An element stands for HTML inside the drawing. */
export function svgParts(svg: Element): (string | Element)[] {
  return [svg, ...svg.querySelectorAll(PARTS)].flatMap((part): (string | Element)[] => {
    if (part.parentElement?.closest(`foreignObject,${UNDRAWN}`) && part !== svg) return [];
    const describes = part.localName === "title" || part.localName === "desc";
    const drawn = describes ? part.parentElement : part;
    if (!drawn?.checkVisibility({ visibilityProperty: true, opacityProperty: part.localName === "text" })) return [];
    if (part.localName === "foreignObject") return [...part.children];
    const text = describes || part.localName === "text" ? spaced(part) : "";
    return [squeeze(text) || squeeze(attribute(part, "aria-label"))].filter(Boolean);
  });
}

/** A span with a place of its own starts a new line. */
function spaced(node: Node): string {
  if (!(node instanceof Element)) return node.nodeValue ?? "";
  const inner = [...node.childNodes].filter((child) => !/^(title|desc)$/.test(child.nodeName));
  return (node.matches("tspan:is([x],[y],[dy])") ? " " : "") + inner.map(spaced).join("");
}
