// A row of a table or grid as one line, with its cells in their columns.

import { CONTROL_SELECTOR } from "../read/roles";
import { hasHeadings, headingAbove, isHeaderRow } from "../read/tables";
import { spanOf } from "../tables/rows";
import { fits, foldedLine, join, linesOfCell, partsOf, rowEntity } from "./cards";
import { sortOfHeader } from "./grids";
import { attributeOf, type Block, type Entity, isBlock, isEntity, type Line, textOf } from "./parts";

const TABLE_ROW = { lines: 80, text: 2400 };
// A wider span only means "all columns".
const MAX_PADDED = 40;
const DITTO = "〃";

/** `taken` are the columns that cells of earlier rows reach into. */
export function tableRow(block: Block, lines: Line[], taken: number[] = []): Line | undefined {
  const opener = openerIn(block, lines);
  if (!fits(opener ? lines.filter((line) => line !== opener) : lines, TABLE_ROW)) return undefined;
  const kept = new Set(lines);
  // A line for a drawing is none of its cell's own.
  const isKept = (line: Line): boolean => kept.has(line) || line.block.lines.length === 0;
  // An empty cell stays, so that the columns line up with the header.
  const cells = cellsOf(block).map((cell) => join(cell.filter(isKept).map(partsOf), " "));
  while (cells.at(-1)?.length === 0) cells.pop();
  for (const at of taken) if (at < cells.length) cells.splice(at, 0, [DITTO]);
  const head = opener?.head ?? rowEntity(block, isHeaderRow(block.element) ? "header" : "row", block.clickable);
  const sort = head.kind === "header" ? sortOfHeader(block.element) : "";
  if (sort) head.attrs.push("sort", sort);
  const row = foldedLine(block, head, join(cells, " | "), lines);
  for (const cell of block.content.filter(isBlock)) {
    const rows = spanOf(cell.element, "rowspan");
    if (rows > 1) row.spans = [...(row.spans ?? []), { rows, text: cell.lines.map(textOf).join(" ") }];
  }
  return row;
}

const shifted = new WeakMap<Line, { taken: string; row: Line }>();

/** Marks where a cell reaches down into a row, since the cells after it would seem to be in other columns. */
export function withCellsFromAbove(group: Block, lines: Line[], linesIn: (row: Block) => Line[]): Line[] {
  if (!lines.some((line) => line.spans && line.block.parent === group)) return lines;
  const replaced = new Map<Line, Line>();
  const left: number[] = [];
  for (const block of group.content.filter(isBlock).filter(({ shape }) => shape === "row")) {
    const taken = occupy(block, left);
    const [line] = block.lines;
    if (taken.length === 0 || line?.block !== block || block.lines.length > 1) continue;
    const known = shifted.get(line);
    const row = known?.taken === taken.join() ? known.row : (tableRow(block, linesIn(block), taken) ?? line);
    shifted.set(line, { taken: taken.join(), row });
    replaced.set(line, row);
  }
  return lines.map((line) => replaced.get(line) ?? line);
}

/** Places a row's cells, and returns the columns that were taken. `left` counts the rows that each is still taken for. */
function occupy(row: Block, left: number[]): number[] {
  const taken = left.flatMap((rows, at) => (rows > 0 ? [at] : []));
  for (const at of taken) left[at] = (left[at] ?? 1) - 1;
  let at = 0;
  for (const { element } of row.content.filter(isBlock).filter(({ shape }) => shape === "cell")) {
    while (taken.includes(at)) at++;
    for (let across = widthOf(element); across > 0; across--) left[at++] = spanOf(element, "rowspan") - 1;
  }
  return taken;
}

function widthOf(cell: Element): number {
  return Math.min(MAX_PADDED, spanOf(cell, "colspan"));
}

/** The one clickable card in a cell stands for its whole row, which it would otherwise break up. */
function openerIn(row: Block, lines: Line[]): Line | undefined {
  const [opener, another] = lines.filter((line) => line.head?.kind === "row");
  return opener?.block.clickable && opener.block.shape === "plain" && !another && hasHeadings(row.element)
    ? opener
    : undefined;
}

/** A row of a windowed grid that has no roles. Its cells are no records of their own. */
export function stripRow(block: Block): Line | undefined {
  const cells = cellsOf(block);
  if (!fits(cells.flat(), TABLE_ROW)) return undefined;
  const parts = join(
    cells.map((cell) => join(cell.map(partsOf), " ")),
    " | ",
  );
  if (block.asRow?.head?.kind !== "row" || textOf(block.asRow) !== textOf({ ...block.asRow, parts })) {
    block.asRow = foldedLine(block, rowEntity(block, "row", block.clickable), parts, cells.flat());
  }
  return block.asRow;
}

/** One row from its halves, each of which has dropped the empty cells at its end. */
export function joinedRow(pieces: Line[]): Line {
  const first = pieces[0] as Line;
  const padded = pieces.map(({ block, parts }) => {
    const shown = parts
      .filter((part) => !isEntity(part))
      .join("")
      .split(" | ").length;
    return [...parts, " | ".repeat(Math.max(0, cellsOf(block).length - shown))];
  });
  const sort = pieces.map(({ head }) => attributeOf(head as Entity, "sort")).find(Boolean);
  const head = first.head as Entity;
  const attrs = sort && !attributeOf(head, "sort") ? [...head.attrs, "sort", sort] : head.attrs;
  return foldedLine(first.block, { ...head, attrs }, join(padded, " | "), pieces);
}

/** The lines of each cell. Grids often put a wrapper between a row and its cells. */
function cellsOf(row: Block): Line[][] {
  const hasCells = holdsCells(row);
  return row.content.flatMap((entry): Line[][] => {
    if (!isBlock(entry)) return hasCells && isNameless(entry) ? [] : [[entry]];
    if (entry.shape === "cell")
      return [linesOfCell(entry, () => headingAbove(entry.element) !== ""), ...paddingAfter(entry, row)];
    if (holdsCells(entry)) return cellsOf(entry);
    // Between cells, what is empty is a spacer or a handle.
    return hasCells && entry.lines.every(isNameless) ? [] : [entry.lines];
  });
}

/** A cell that spans columns is followed by an empty one for each further column. */
function paddingAfter(cell: Block, { element }: Block): Line[][] {
  const width = widthOf(cell.element);
  return width > 1 && (isHeaderRow(element) || hasHeadings(element)) ? Array.from({ length: width - 1 }, () => []) : [];
}

function isNameless({ head, parts }: Line): boolean {
  return parts.length === 0 && head?.label === "" && !head.element.matches(CONTROL_SELECTOR);
}

function holdsCells(block: Block): boolean {
  return block.content.some((inner) => isBlock(inner) && (inner.shape === "cell" || holdsCells(inner)));
}
