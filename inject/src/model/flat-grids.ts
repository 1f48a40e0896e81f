// Reads a CSS grid of single cells as the table that it shows.

import { weekIn } from "../calendars/week";
import { isCssGrid } from "../page/layout";
import { hasWords } from "../page/text";
import { closest, flatParent } from "../page/tree";
import { type Band, bandsIn, isHeaded } from "../tables/bands";
import { CARD, fits, foldedLine, join, linesOfCell, partsOf } from "./cards";
import { type Block, entitiesOf, isBlock, isControl, isEntity, isField, type Line, makeEntity, textOf } from "./parts";

const MIN_CELLS = 5;
// What is larger is a tile or a card.
const CELL = { lines: 3, text: CARD.text };
const MAX_HEADING = 60;

interface Cell {
  lines: Line[];
  /** Set if the cell has no id itself, so that its row can take its element. */
  spare?: Block;
}

/** A row stays the same line while its cells do, which spares naming its controls again. */
const made = new WeakMap<Block, { row: Line; from: Line[]; layout: string }>();

/** The block's lines, if it is such a grid: one with a header, or with the same action in several rows. */
export function rowsOfFlatGrid(block: Block): Line[] | undefined {
  if (block.content.length < MIN_CELLS || block.shape !== "plain" || /grid|table/.test(block.role)) return undefined;
  if (!isCssGrid(block.element) || weekIn(block)) return undefined;
  const cells = cellsOf(block);
  const bands = cells ? bandsIn(block.element) : [];
  const table = bands.map((band) => band.map((element) => (element && cells?.get(element)) || { lines: [] }));
  const own = block.content.filter((entry): entry is Line => !isBlock(entry) && entry.head?.element === block.element);
  // Nothing may be lost, such as a box that floats over the grid.
  const placed = bands.flat().filter((element) => element && cells?.has(element));
  if (placed.length + own.length !== block.content.length) return undefined;
  const rows = table.filter(isRow);
  const header = headerOf(table, bands);
  if (!(header || sharesAnAction(rows)) || !linesOf(rows.slice(1).flat()).some(hasText)) return undefined;
  const lines = table.map((row) => (isRow(row) ? rowLine(row, row === header ? "header" : "row") : linesOf(row)));
  return lines.includes(undefined) ? undefined : [...own, ...lines.flatMap((line) => line ?? [])];
}

/** By the children of the grid. Nothing, if one of them is too much for a cell. */
function cellsOf(grid: Block): Map<Element, Cell> | undefined {
  const cells = new Map<Element, Cell>();
  for (const entry of grid.content) {
    const inner = isBlock(entry) ? entry.element : (entry.head?.element ?? null);
    if (inner === grid.element) continue;
    const element = closest(inner, (outer) => flatParent(outer) === grid.element);
    const lines = isBlock(entry) ? linesOfCell(entry, () => true) : [entry];
    if (!element || (lines.length > 0 && !fits(lines, CELL)) || lines.some(({ live }) => live)) return undefined;
    cells.set(element, { lines, spare: isBlock(entry) && lines[0]?.head?.element !== element ? entry : undefined });
  }
  return cells;
}

function linesOf(cells: Cell[]): Line[] {
  return cells.flatMap(({ lines }) => lines);
}

/** A lone cell across the grid is a title or a rule between rows. */
function isRow(cells: Cell[]): boolean {
  return cells.length > 1 && cells.some(({ lines }) => lines.length > 0);
}

function hasText({ parts }: Line): boolean {
  return parts.some((part) => !isEntity(part) && hasWords(part));
}

function headerOf(table: Cell[][], bands: Band[]): Cell[] | undefined {
  const at = table.findIndex(isRow);
  const isHeading = (line: Line): boolean =>
    textOf(line).length <= MAX_HEADING && entitiesOf(line).every((one) => one.tag === "chk" || !isField(one));
  const reads = table[at]?.every(({ lines }) => lines.length <= 1 && lines.every(isHeading));
  return reads && isHeaded(bands.slice(at)) ? table[at] : undefined;
}

function sharesAnAction(rows: Cell[][]): boolean {
  const actionsIn = ({ lines }: Cell): string[] =>
    lines.flatMap(entitiesOf).flatMap((one) => (isControl(one) && !isField(one) ? [one.label] : []));
  const [first = [], second = []] = rows.slice(-2).map((row) => row.map(actionsIn));
  // With an action twice in a line, the cells are cards that stand side by side.
  if (new Set(first.flat()).size < first.flat().length) return false;
  return first.some((labels, at) => labels.some((label) => second[at]?.includes(label)));
}

function rowLine(cells: Cell[], kind: string): Line | undefined {
  const spares = cells.flatMap(({ spare }) => spare ?? []);
  const holder = spares.find(({ lines }) => lines.length > 0) ?? spares[0];
  const from = linesOf(cells);
  // A heading of the page must stay one.
  if (!holder || from.some(({ level }) => level === 1 || level === 2)) return undefined;
  const layout = kind + cells.map(({ lines }) => lines.length).join();
  const known = made.get(holder);
  if (known?.layout === layout && known.from.every((line, i) => line === from[i])) return known.row;
  const texts = cells.map(({ lines }) => join(lines.map(partsOf), " "));
  while (texts.at(-1)?.length === 0) texts.pop();
  const head = makeEntity(holder.element, "elt", kind, "");
  const row = { ...foldedLine(holder, head, join(texts, " | "), from), inFlatGrid: true };
  made.set(holder, { row, from, layout });
  return row;
}
