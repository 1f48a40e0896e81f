// Where lines are on screen.

import { isElement } from "../page/tree";
import type { Block, Line } from "./parts";

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The element to act on for a line. */
export function elementOf(line: Line): Element {
  if (line.head) return line.head.element;
  const parent = line.anchor && isElement(line.anchor) ? line.anchor : line.anchor?.parentElement;
  return parent && line.block.content.length > 1 ? parent : line.block.element;
}

function boundsOf(line: Line): DOMRect {
  if (line.head || !line.anchor || line.block.content.length === 1) return boxOf(elementOf(line));
  const range = document.createRange();
  range.selectNodeContents(line.anchor);
  const box = range.getBoundingClientRect();
  return box.width > 0 ? box : boxOf(elementOf(line));
}

/** An element's box, or that of its content or parent when it has none. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if (box.width > 0 || box.height > 0) return box;
  const range = document.createRange();
  range.selectNodeContents(element);
  const content = range.getBoundingClientRect();
  return content.width > 0 || !element.parentElement ? content : element.parentElement.getBoundingClientRect();
}

export function linesInView(lines: Line[]): Line[] {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const windows = new Map<Block, Bounds>();
  const windowOf = (start: Block): Bounds => {
    const chain: Block[] = [];
    let block: Block | null = start;
    for (; block?.context.inScroller && !windows.has(block); block = block.position === "fixed" ? null : block.parent)
      chain.push(block);
    let bounds = (block && windows.get(block)) ?? screen;
    for (const inner of chain.reverse()) {
      const first = inner.content[0];
      const scrolls = first && "head" in first && first.head?.kind === "scroll";
      if (scrolls) bounds = intersect(bounds, inner.element.getBoundingClientRect());
      windows.set(inner, bounds);
    }
    return bounds;
  };
  let tableBelow: Block | null = null;
  return lines.filter((line) => {
    // Each row of a table lies under the one before, so one below the viewport spares measuring the rest.
    const table = line.block.element.localName === "tr" && line.block.position === "static" ? line.block.parent : null;
    if (table && table === tableBelow) return false;
    const box = boundsOf(line);
    if (
      table &&
      box.top >= screen.bottom &&
      getComputedStyle(table.element).display === "table-row-group" &&
      getComputedStyle(line.block.element).transform === "none"
    )
      tableBelow = table;
    if (box.bottom <= 0 || box.top >= screen.bottom) return false;
    const seen = intersect(windowOf(line.block), box);
    return seen.right > seen.left && seen.bottom > seen.top;
  });
}

export function intersect(a: Bounds, b: Bounds): Bounds {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}
