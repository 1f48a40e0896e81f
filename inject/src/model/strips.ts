// The columns of rows that are made of plain boxes. Without its empty cells, a payment reads like a deposit.

import { type Block, isBlock, type Line } from "./parts";

const MIN_CELLS = 4;
// What is narrower is a gap, an icon or a portrait.
const MIN_COLUMN = 60;

/** A record's lines, with a gap for each column that it leaves empty. */
export function withEmptyColumns(record: Block, lines: Line[]): (Line | undefined)[] {
  const cells = boxesOf(record);
  const empty = cells.filter((cell) => cell.lines.length === 0);
  if (cells.length < MIN_CELLS || empty.length === 0 || cells.length - empty.length < 2) return lines;
  const columns = new Set(empty.filter((cell) => isColumn(cell, cells)));
  if (columns.size === 0 || !areSideBySide(cells)) return lines;
  const kept = new Set(lines);
  const spread = cells.flatMap((cell) => (columns.has(cell) ? [undefined] : cell.lines.filter((one) => kept.has(one))));
  // Cells that were folded into records of their own are no columns.
  if (spread.length - columns.size !== lines.length) return lines;
  return spread.slice(0, spread.findLastIndex(Boolean) + 1);
}

export function haveSameColumns(one: Block, other: Block): boolean {
  const [own, others] = [boxesOf(one), boxesOf(other)];
  const leftOf = (cell: Block | undefined): number => cell?.element.getBoundingClientRect().left ?? Number.NaN;
  const linesUp = (cell: Block, i: number): boolean => Math.abs(leftOf(cell) - leftOf(others[i])) <= 1;
  return own.length >= MIN_CELLS && own.length === others.length && areSideBySide(own) && own.every(linesUp);
}

function boxesOf({ content }: Block): Block[] {
  if (!content.every(isBlock)) return [];
  return content.length === 1 ? boxesOf(content[0] as Block) : content;
}

function isColumn({ element, position }: Block, cells: Block[]): boolean {
  if (getComputedStyle(element).display === "table-cell") return true;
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
