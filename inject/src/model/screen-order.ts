// The entries of a list in the order in which they show.

import { arrangementOf, orderOf } from "../page/layout";
import { kindOf } from "../page/tree";
import { type Block, isBlock, type Line } from "./parts";

const MIN_PLACED = 3;

type Entry = Line | Block;

export function inScreenOrder(block: Block): Entry[] {
  return byStyle(block) ?? byPlace(block.content);
}

/** A chat is often laid out from its end. The panes of a page, which are unlike, keep the order that its author gave. */
function byStyle({ element, content, shape }: Block): Entry[] | undefined {
  const arrangement = content.length > 1 && shape !== "row" ? arrangementOf(element) : "plain";
  if (arrangement === "plain") return undefined;
  const childOf = (entry: Entry): Element | undefined => (isBlock(entry) ? entry.element : entry.head?.element);
  const own = content.filter((entry) => childOf(entry) === element);
  const items = content.flatMap((entry) => {
    const child = childOf(entry);
    return child?.parentNode === element ? [{ entry, child, order: orderOf(child) }] : [];
  });
  const isMoved = arrangement === "reversed" || items.some(({ order }) => order !== 0);
  if (!isMoved || own.length + items.length < content.length) return undefined;
  const kinds = Map.groupBy(items, ({ child }) => kindOf(child));
  if (![...kinds.values()].some((like) => like.length > 1 && 2 * like.length >= items.length)) return undefined;
  const sorted = items.sort((a, b) => a.order - b.order).map(({ entry }) => entry);
  return [...own, ...(arrangement === "reversed" ? sorted.reverse() : sorted)];
}

/** Rows are used again as they scroll, so their order in the tree says nothing. */
function byPlace(content: Entry[]): Entry[] {
  const placed = content.filter((entry): entry is Block => isBlock(entry) && entry.position === "absolute");
  if (placed.length < MIN_PLACED || placed.length < content.length - 2) return content;
  const boxes = new Map(placed.map((block) => [block, block.element.getBoundingClientRect()]));
  const boxOf = (block: Block): DOMRect => boxes.get(block) as DOMRect;
  const first = boxOf(placed[0] as Block);
  const stacked = placed.every((block) => boxOf(block).left === first.left && boxOf(block).width === first.width);
  if (!stacked) return content;
  const sorted = placed.toSorted((a, b) => boxOf(a).top - boxOf(b).top).values();
  return content.map((entry) => (isBlock(entry) && boxes.has(entry) ? (sorted.next().value as Block) : entry));
}
