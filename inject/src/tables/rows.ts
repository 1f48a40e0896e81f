// Rows as a person sees them: one across all the containers that it is split over, in the order on screen.

import { attribute, flatChildren, flatParent, isElement } from "../page/tree";

export const TABLES = "table,[role=table],[role=grid],[role=treegrid]";
export const ROWS = "tr,[role=row]";
export const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";

/** How far apart two edges may be and still be the same. */
export const SLACK = 3;
const MAX_SPAN = 1000;

export interface Row {
  /** Its elements, from left to right. In a grid with no row elements they are its cells. */
  pieces: Element[];
  top: number;
  bottom: number;
  /** Its aria-rowindex, or 0. */
  index: number;
  /** In a CSS grid, the column of each piece. */
  columns?: number[];
}

export function declaredSize(element: Element, name: string): number {
  return Math.trunc(Number(attribute(element, name))) || 0;
}

export function spanOf(cell: Element, name: string): number {
  if (!cell.hasAttributes()) return 1;
  return Math.min(MAX_SPAN, Math.max(1, declaredSize(cell, name) || declaredSize(cell, `aria-${name}`)));
}

export function childrenOf(element: Element): Element[] {
  if (element.localName === "tr") return [...element.children];
  const children = flatChildren(element).filter(isElement);
  return children.flatMap((child) => (child.localName === "slot" ? childrenOf(child) : [child]));
}

/** The cells of a row that has roles. Grids often put wrappers between them. */
export function cellsIn(row: Element): Element[] {
  return childrenOf(row).flatMap((child) => {
    if (child.matches(CELLS)) return [child];
    if (child.querySelector(CELLS)) return cellsIn(child);
    return child.textContent?.trim() && !child.matches("script,style,template") ? [child] : [];
  });
}

/** The cells of a row that has no roles. */
export function stripOf(row: Element): Element[] {
  let cells = childrenOf(row);
  while (cells.length === 1 && cells[0]?.firstElementChild) cells = childrenOf(cells[0]);
  return cells.length > 1 ? cells : [row];
}

/** The box of a row, which may be only that of its cells. */
export function rowBox(row: Element): DOMRect {
  const box = row.getBoundingClientRect();
  return box.height > 0 ? box : (cellsIn(row)[0]?.getBoundingClientRect() ?? box);
}

/** Joins elements that have the same aria-rowindex, or that lie level in different containers. */
export function joinPieces(elements: Element[], flat = false): Row[] {
  const rows: Row[] = [];
  const byIndex = new Map<number, Row>();
  const byLevel = new Map<number, Row>();
  for (const element of elements) {
    const { top, bottom } = rowBox(element);
    const index = declaredSize(element, "aria-rowindex");
    const level = Math.round(top);
    const beside =
      (index && byIndex.get(index)) || byLevel.get(level) || byLevel.get(level - 1) || byLevel.get(level + 1);
    const elsewhere = flat || beside?.pieces.every((piece) => piece.parentNode !== element.parentNode);
    if (beside && elsewhere && beside.index === index && Math.abs(beside.bottom - bottom) <= SLACK) {
      beside.pieces.push(element);
      continue;
    }
    const row = { pieces: [element], top, bottom, index };
    rows.push(row);
    byIndex.set(index, row);
    byLevel.set(level, row);
  }
  if (!flat) for (const row of rows) if (row.pieces.length > 1) row.pieces = leftToRight(row.pieces);
  return rows;
}

/** Orders pieces by where they show, since the one that scrolls reaches under those that are pinned. */
function leftToRight(pieces: Element[]): Element[] {
  const rtl = getComputedStyle(pieces[0] as Element).direction === "rtl";
  const measured = pieces.map((piece) => ({ piece, start: shownStart(piece, rtl), width: rowBox(piece).width }));
  measured.sort((a, b) => (Math.abs(a.start - b.start) > SLACK ? a.start - b.start : a.width - b.width));
  return measured.map(({ piece }) => piece);
}

function shownStart(piece: Element, rtl: boolean): number {
  const startOf = (box: DOMRect): number => (rtl ? -box.right : box.left);
  let start = startOf(rowBox(piece));
  let outer = flatParent(piece);
  for (let up = 0; outer && up < 6; up++, outer = flatParent(outer)) {
    if (getComputedStyle(outer).overflowX !== "visible")
      start = Math.max(start, startOf(outer.getBoundingClientRect()));
  }
  return start;
}

/** Whether a piece only repeats another's cells, to pin them on top of it. */
export function isCopy(piece: Element, others: Element[]): boolean {
  const text = piece.textContent ?? "";
  const box = rowBox(piece);
  return others.some((other, i) => {
    const whole = other.textContent ?? "";
    const comesFirst = whole.length > text.length || i < others.indexOf(piece);
    if (other === piece || !text || !comesFirst || !(whole.startsWith(text) || whole.endsWith(text))) return false;
    const under = rowBox(other);
    return Math.min(box.right, under.right) - Math.max(box.left, under.left) > box.width / 2;
  });
}

/** Whether two sets of rows are the halves of one table: level with each other, and touching. */
export function areHalves(some: Element[], others: Element[], mustTouch = true): boolean {
  const sample = some.slice(0, 40).map(rowBox);
  const boxes = others.slice(0, 80).map(rowBox);
  const pairs = sample.filter((box) =>
    boxes.some(
      (other) =>
        box.height > 0 &&
        Math.abs(box.top - other.top) <= 1 &&
        Math.abs(box.bottom - other.bottom) <= SLACK &&
        (!mustTouch || Math.max(box.left, other.left) - Math.min(box.right, other.right) <= SLACK),
    ),
  );
  return pairs.length > Math.min(sample.length, boxes.length) * 0.6;
}

/** The same rows as they are drawn now, when the grid has only moved sideways. */
export function sameRows(wanted: Row[], drawn: Row[]): Row[] | undefined {
  const byElement = new Map(drawn.map((row) => [row.pieces[0], row]));
  const found = wanted.flatMap((row) => {
    const own = byElement.get(row.pieces[0]);
    if (own?.index === row.index && Math.abs(own.top - row.top) < 2) return [own];
    return (
      drawn.find((other) => (row.index > 0 ? other.index === row.index : Math.abs(other.top - row.top) < 2)) ??
      own ??
      []
    );
  });
  return found.length === wanted.length ? found : undefined;
}
