// The side panes of an application that marks none, known by their shape.

import type { Block } from "./parts";

const MIN_LINES = 3;
// As shares of the viewport.
const [MIN_HEIGHT, MAX_WIDTH, MAX_MARGIN] = [0.6, 0.35, 0.05];
const known = new WeakMap<Block, Block | undefined>();

/** The tall, narrow box at an edge of the viewport that a block is in, if there is one. */
export function sidePaneAround(block: Block): Block | undefined {
  const unjudged: Block[] = [];
  let outer: Block | null = block;
  for (; outer && !known.has(outer); outer = outer.parent) unjudged.push(outer);
  let pane = outer ? known.get(outer) : undefined;
  for (const box of unjudged.reverse()) {
    pane ??= box.lines.length >= MIN_LINES && isSidePane(box.element) ? box : undefined;
    known.set(box, pane);
  }
  return pane;
}

function isSidePane(element: Element): boolean {
  const { left, right, width, height } = element.getBoundingClientRect();
  const isAtEdge = Math.min(left, innerWidth - right) <= MAX_MARGIN * innerWidth;
  return isAtEdge && width <= MAX_WIDTH * innerWidth && height >= MIN_HEIGHT * innerHeight;
}
