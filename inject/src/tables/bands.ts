// The rows of a CSS grid that has an element for each cell and none for a row.

import { flatChildren, isElement } from "../page/tree";
import type { Row } from "./rows";

const MIN_COLUMNS = 3;

/** The cells of one row, each at the index of its column. A column that is skipped or spanned has none. */
export type Band = (Element | undefined)[];

interface Measured {
  element: Element;
  /** Its edges in the direction of reading. */
  start: number;
  end: number;
  top: number;
  bottom: number;
}

/** Nothing, unless at least two rows have the same columns. */
export function bandsIn(grid: Element): Band[] {
  const rows = wrap(measure(grid));
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const full = rows.filter((row) => row.length === width);
  if (width < MIN_COLUMNS || rows.filter((row) => row.length >= MIN_COLUMNS - 1).length < 2) return [];
  // Cells that are narrower than their column show its extent only together.
  const ends = Array.from({ length: width }, (_, at) =>
    full.reduce((end, row) => Math.max(end, row[at]?.end ?? end), Number.NEGATIVE_INFINITY),
  );
  return rows.map((row) => (row.length === width ? row.map(({ element }) => element) : spread(row, ends)));
}

function measure(grid: Element): Measured[] {
  const rtl = getComputedStyle(grid).direction === "rtl";
  const children = flatChildren(grid).filter(isElement);
  return children.flatMap((element) => {
    if (!element.checkVisibility() || /^(absolute|fixed)$/.test(getComputedStyle(element).position)) return [];
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [{ element, start: rtl ? -right : left, end: rtl ? -left : right, top, bottom }];
  });
}

/** Cells may be centred in their row, so it is the return to an earlier column that begins the next one. */
function wrap(cells: Measured[]): Measured[][] {
  const rows: Measured[][] = [];
  let floor = 0;
  for (const cell of cells) {
    const row = rows.at(-1);
    const before = row?.at(-1);
    const isBelow = cell.top >= floor - 1 && !!row?.some(({ top, bottom }) => bottom > top) && cell.bottom > floor;
    if (row && before && cell.start >= before.end - 1 && !isBelow) {
      row.push(cell);
      floor = Math.max(floor, cell.bottom);
    } else {
      rows.push([cell]);
      floor = cell.bottom;
    }
  }
  return rows;
}

function spread(row: Measured[], ends: number[]): Band {
  const band: Band = [];
  for (const { element, start } of row) {
    const at = ends.findIndex((end) => start < end - 1);
    while (band.length < (at < 0 ? ends.length - 1 : at)) band.push(undefined);
    band.push(element);
  }
  return band;
}

/** A title or a rule across the grid is no row, and neither is a line of empty cells. */
export function rowsOfBands(bands: Band[]): Row[] {
  return bands.flatMap((band) => {
    const pieces = band.filter((cell) => cell !== undefined);
    if (band.length < 2 || pieces.every((cell) => !cell.firstChild && !cell.matches("input,img"))) return [];
    const boxes = pieces.map((cell) => cell.getBoundingClientRect());
    const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
    return [{ pieces, top, bottom, index: 0, columns: pieces.map((cell) => band.indexOf(cell)) }];
  });
}

/** Whether the first row is set otherwise than the two below it, as headings are. Two, because of stripes. */
export function isHeaded([first = [], ...others]: Band[]): boolean {
  const below = others.filter((band) => band.filter(Boolean).length > 1).slice(0, 2);
  const headings = first.flatMap((cell, at) => (cell?.textContent?.trim() ? [{ cell, at }] : []));
  const standsOut = ({ cell, at }: { cell: Element; at: number }): boolean =>
    below.every((band) => !band[at] || settingOf(band[at]) !== settingOf(cell));
  return headings.length >= MIN_COLUMNS - 1 && headings.every(standsOut);
}

function settingOf(cell: Element): string {
  let inner = cell;
  while (inner.childNodes.length === 1 && inner.firstElementChild) inner = inner.firstElementChild;
  const [box, text] = [getComputedStyle(cell), getComputedStyle(inner)];
  return [box.backgroundColor, text.fontWeight, text.fontSize, text.textTransform, text.color].join();
}
