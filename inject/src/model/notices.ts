// Toasts that have no role to say so, known by how they lie over the page.

import { kindOf } from "../page/tree";
import type { Block, Line } from "./parts";
import { isRecord } from "./subject";

const MAX_LINES = 3;
// A line keeps its verdict once its box has gone. One that was never judged while it showed counts as plain text.
const known = new WeakMap<Line, Block | undefined>();

/** The small box that is raised above the page and holds a line, if there is one. */
export function noticeAround(line: Line): Block | undefined {
  // What the page came with is its own text, wherever it lies.
  if (known.has(line) || line.block.born <= 1) return known.get(line);
  let box: Block | null = line.block;
  while (box && box.lines.length <= MAX_LINES && !/^(absolute|fixed)$/.test(box.position)) box = box.parent;
  if (!box || box.lines.length > MAX_LINES || isRecord(line) || line.region === "dialog") return undefined;
  const isRaised = levelOf(box.element) > 1 && !isOneOfSeveral(box.element);
  known.set(line, isRaised ? box : undefined);
  return known.get(line);
}

function levelOf(element: Element): number {
  return Number(getComputedStyle(element).zIndex);
}

/** The cards of a board are raised too. Other parts of a page may share a toast's tag, but do not float beside it. */
function isOneOfSeveral(element: Element): boolean {
  const isLike = (other: Element): boolean =>
    kindOf(other) === kindOf(element) && (other.className !== "" || levelOf(other) === levelOf(element));
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  return neighbours.some((other) => other?.checkVisibility() && isLike(other));
}
