// Makes a grid read as it looks: rows in their order on screen, each one line, and a window marked as one.

import { squeeze } from "../page/text";
import { attribute } from "../page/tree";
import { accessibleName } from "../read/names";
import { sortOf } from "../tables/columns";
import { headingOf } from "../tables/content";
import { areHalves, cellsIn, declaredSize, isCopy, joinPieces, ROWS, TABLES } from "../tables/rows";
import { undrawnList } from "../tables/window";
import { attributeOf, type Block, isBlock, type Line, lineKey, makeEntity } from "./parts";

const MAX_HALVES = 6;
const MIN_ROWS = 3;
const MANY_CELLS = 8;
const MARK_POSITION = 2 ** 20 - 1;
const DECLARES_SIZE = "[aria-rowcount],[aria-colcount]";

/** The number of rows of a list that draws only some, 0 if it does not say, or nothing if it is whole. */
export function windowIn(block: Block): number | undefined {
  if (block.content.length < MIN_ROWS || (block.shape === "row" && !isStack(block))) return undefined;
  // The rows may lie in an inline element, which is no block of its own.
  const second = block.content[1];
  const inner = second && isBlock(second) ? second.element.parentElement : null;
  return undrawnList(inner && block.element.childElementCount < MIN_ROWS ? inner : block.element);
}

/** A grid with no rows may give that role to what holds all of its cells. */
function isStack({ element, content }: Block): boolean {
  if (content.length < MANY_CELLS) return false;
  const [first, last] = [element.firstElementChild, element.lastElementChild];
  return !!first && !!last && first.getBoundingClientRect().bottom < last.getBoundingClientRect().top;
}

/** Whether a child of a windowed list is a row of cells, though it has no roles. */
export function isStrip(block: Block): boolean {
  const cells = block.content.filter(isBlock);
  const [first, last] = [cells[0], cells.at(-1)];
  if (block.shape !== "plain" || cells.length < MIN_ROWS || !first || !last) return false;
  const level = Math.abs(first.element.getBoundingClientRect().top - last.element.getBoundingClientRect().top) <= 1;
  return level && cells.filter((cell) => cell.lines.length > 1).length <= cells.length / 2;
}

/** Joins the rows of tables that lie side by side, as pinned columns do. */
export function joinHalves(block: Block, lines: Line[], join: (pieces: Line[]) => Line): Line[] {
  if (block.content.length < 2 || block.content.length > MAX_HALVES * 2) return lines;
  const isRow = (line: Line | undefined): boolean =>
    line?.block.shape === "row" && line.head?.element === line.block.element;
  const holdsRows = (child: Block): boolean =>
    child.shape !== "row" && (isRow(child.lines.at(-1)) || isRow(child.lines[1]));
  const holders = block.content.filter(isBlock).filter(holdsRows);
  if (holders.length < 2 || holders.length > MAX_HALVES) return lines;
  const halves = holders.map((holder) => holder.lines.filter(isRow).map((line) => line.block.element));
  const inGrid = block.element.closest("[role=grid],[role=treegrid]") !== null;
  const matched = halves.filter((one) => halves.some((other) => other !== one && areHalves(one, other, !inGrid)));
  if (matched.length === 0) return lines;
  const byElement = new Map(lines.filter(isRow).map((line) => [line.block.element, line]));
  const replaced = new Map<Line, Line[]>();
  // The longest half keeps its place in the page, and takes in the others.
  for (const { pieces } of joinPieces(matched.sort((a, b) => b.length - a.length).flat())) {
    const all = pieces.flatMap((piece) => byElement.get(piece) ?? []);
    // A header may be hidden where it has a copy that stays in place.
    const shown = all.filter((line) => line.parts.length > 0).map((line) => line.block.element);
    const own = all.filter(({ block }) => !isCopy(block.element, shown.includes(block.element) ? shown : pieces));
    const keeper = all.find((line) => matched[0]?.includes(line.block.element)) ?? all[0];
    for (const line of all) replaced.set(line, line !== keeper ? [] : own.length > 1 ? [join(own)] : own);
  }
  const firstMark = lines.find(isMark);
  return lines.flatMap((line) => replaced.get(line) ?? (isMark(line) && line !== firstMark ? [] : [line]));
}

/** Puts a line that says so before the rows of a window. `rows` is what windowIn found. */
export function markWindow(block: Block, lines: Line[], rows: number | undefined): Line[] {
  const declared = block.role && /grid|table/.test(block.role) ? undrawnGrid(block.element) : undefined;
  const total = declared ?? rows;
  if (total === undefined || lines.length === 0) return lines;
  const attrs = total > 0 ? ["partial", "true", "rows", String(total)] : ["partial", "true"];
  const rest = declared === undefined ? lines : lines.filter((line) => !isMark(line));
  const [first] = rest;
  if (first?.head?.kind === "scroll" && first.head.element === block.element) {
    return [{ ...first, head: { ...first.head, attrs: [...attrs, ...first.head.attrs] } }, ...rest.slice(1)];
  }
  const kind = declared !== undefined || lines.some((line) => line.block.shape === "row") ? "grid" : "list";
  const head = makeEntity(block.element, "elt", kind, accessibleName(block.element, "group"), attrs);
  const { region } = block.context.place;
  return [{ key: lineKey(block.element, MARK_POSITION), block, region, head, parts: [], atoms: [], index: 0 }, ...rest];
}

function isMark({ head }: Line): boolean {
  return !!head && /^(grid|list)$/.test(head.kind) && attributeOf(head, "partial") !== "";
}

function undrawnGrid(grid: Element): number | undefined {
  if (!grid.matches(DECLARES_SIZE)) return undefined;
  const elements = [...grid.querySelectorAll(ROWS)];
  const distinct = (rows: Element[]): number => new Set(rows.map((row) => attribute(row, "aria-rowindex") || row)).size;
  const [rows, columns] = [declaredSize(grid, "aria-rowcount"), declaredSize(grid, "aria-colcount")];
  const cells = [...grid.querySelectorAll("[aria-colindex]")];
  const drawnColumns = new Set(cells.map((cell) => attribute(cell, "aria-colindex"))).size;
  if (rows >= 0 && rows <= distinct(elements) && (columns <= drawnColumns || drawnColumns === 0)) return undefined;
  return Math.max(
    0,
    rows - distinct(elements.filter((row) => row.querySelector("th:not([scope=row]),[role=columnheader]"))),
  );
}

/** The columns by which a table is sorted, as its header row says. */
export function sortOfHeader(row: Element): string {
  if (!row.querySelector("[aria-sort]")) return "";
  const sorted = cellsIn(row).filter(sortOf);
  return squeeze(sorted.map((cell) => `${headingOf(cell)} ${sortOf(cell)}`).join(", "));
}

/** Grids listen on every cell, to select or edit it. That makes no button of it: `cell=` names it. */
export function isDataCell({ element, role, context }: Block): boolean {
  if (role !== "gridcell" || context.pointer) return false;
  // The days of a date picker are cells too, but have neither numbered nor sortable columns.
  return element.hasAttribute("aria-colindex") || !!element.closest(TABLES)?.querySelector("[aria-sort]");
}
