// The columns of rows that are made of plain boxes. Without its empty cells, a payment reads like a deposit.

import { SLACK, stripOf } from "../tables/rows";
import { type Block, isBlock, type Line } from "./parts";

const MIN_CELLS = 4;
const MIN_SPREAD = 3;
const MIN_ROW = 16;
// What is narrower is a gap, an icon or a portrait.
const MIN_COLUMN = 60;

/** A record's lines, with a gap for each column that it leaves empty. */
export function withEmptyColumns(record: Block, lines: Line[]): (Line | undefined)[] {
  const cells = boxesOf(record);
  // In a row of three, an empty box in front holds a portrait.
  const empty = cells.filter((cell, i) => cell.lines.length === 0 && (i > 0 || cells.length >= MIN_CELLS));
  if (cells.length < MIN_SPREAD || cells.length - empty.length < 2) return lines;
  const isInStack = empty.length > 0 && isOneOfColumns(record, cells);
  const columns = new Set(isInStack ? empty : empty.filter((cell) => isColumn(cell, cells)));
  const skipping = empty.length === 0 && cells.length === lines.length ? cellsAfterRoom(cells) : new Set<Block>();
  if (columns.size + skipping.size === 0 || !(isInStack || areSideBySide(cells))) return lines;
  const kept = new Set(lines);
  const spread = cells.flatMap((cell) => {
    const own = cell.lines.filter((one) => kept.has(one));
    return columns.has(cell) || skipping.has(cell) ? [undefined, ...own] : own;
  });
  // Cells that were folded into records of their own are no columns.
  if (spread.length - columns.size - skipping.size !== lines.length) return lines;
  return spread.slice(0, spread.findLastIndex(Boolean) + 1);
}

/** The cells before which a margin leaves just the room of a column. */
function cellsAfterRoom(cells: Block[]): Set<Block> {
  const boxes = cells.map(({ element }) => element.getBoundingClientRect());
  const isColumnWide = (room: number): boolean =>
    room >= MIN_COLUMN && boxes.filter(({ width }) => Math.abs(width - room) <= 2 * SLACK).length > 1;
  const roomBefore = (box: DOMRect, before = box): number => Math.max(box.left - before.right, before.left - box.right);
  return new Set(cells.filter((_, i) => isColumnWide(roomBefore(boxes[i] as DOMRect, boxes[i - 1]))));
}

/** A table that compares things may have a box for each column. Its cells are then level with those beside it. */
function isOneOfColumns({ element }: Block, cells: Block[]): boolean {
  const beside = stripOf(element.nextElementSibling ?? element.previousElementSibling ?? element);
  if (beside.length !== cells.length || cells.length < MIN_CELLS || element.contains(beside[0] ?? null)) return false;
  return cells.every((cell, i) => {
    const [own, other] = [cell.element.getBoundingClientRect(), (beside[i] as Element).getBoundingClientRect()];
    const isAbove = i > 0 && own.top <= (cells[0] as Block).element.getBoundingClientRect().top;
    return !isAbove && own.height >= MIN_ROW && Math.abs(own.top - other.top) <= SLACK;
  });
}

export function haveSameColumns(one: Block, other: Block): boolean {
  const [own, others] = [boxesOf(one), boxesOf(other)];
  // One of them may end in a box that keeps room for a scroll bar.
  const shared = Math.min(own.length, others.length);
  if (shared < MIN_CELLS || Math.abs(own.length - others.length) > 1 || !areSideBySide(own)) return false;
  const leftOf = (cell: Block | undefined): number => cell?.element.getBoundingClientRect().left ?? Number.NaN;
  return own.slice(0, shared).every((cell, i) => Math.abs(leftOf(cell) - leftOf(others[i])) <= SLACK);
}

/** Whether some like children are only a few of the cells that lie side by side in a row. */
export function areCellsOf(row: Block, group: Block[]): boolean {
  if (group.length < 2 || group.some((cell) => cell.lines.length > 1 || cell.shape !== "plain")) return false;
  const cells = boxesOf(row);
  return cells.length >= MIN_CELLS && group.length < cells.length - 1 && areSideBySide(cells);
}

/** The block inside any wrappers, and beside any empty spacer. */
export function stripIn(block: Block): Block {
  if (block.content.length > 2) return block;
  const [only, other] = block.content.filter((entry) => !isBlock(entry) || entry.lines.length > 0);
  return only && !other && isBlock(only) ? stripIn(only) : block;
}

function boxesOf(block: Block): Block[] {
  const { content } = stripIn(block);
  return content.every(isBlock) ? content : [];
}

function isColumn({ element, position }: Block, cells: Block[]): boolean {
  // In a real table that only lays out a page, an empty cell is a spacer.
  if (getComputedStyle(element).display === "table-cell") return element.localName !== "td";
  if (position === "absolute" || element.getBoundingClientRect().width < MIN_COLUMN) return false;
  const grows = (box: Element): boolean => Number(getComputedStyle(box).flexGrow) > 0;
  // The one box that takes all spare room only pushes the others apart.
  return !grows(element) || cells.some((cell) => cell.lines.length > 0 && grows(cell.element));
}

function areSideBySide(cells: Block[]): boolean {
  const boxes = cells
    .filter(({ position }) => position !== "absolute")
    .map(({ element }) => element.getBoundingClientRect());
  return boxes.every((box, i) => {
    const before = boxes[i - 1];
    if (!before || box.width === 0 || before.width === 0) return true;
    const isBeside = box.left >= before.right - 1 || box.right <= before.left + 1;
    return isBeside && box.top <= before.bottom && box.bottom >= before.top;
  });
}
