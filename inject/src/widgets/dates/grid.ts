// Reads a calendar: days are runs of numbers from 1, and their month is in their labels or in the caption.

import { chosenOptions } from "../../page/layout";
import { contains } from "../../page/tree";
import { optionText } from "../../read/names";
import { lineage, type Piece, piecesIn, rectOf, seenWithin } from "../on-screen";
import { daysIn } from "./moments";
import { monthIn, monthsNamedIn } from "./months";

const LEAST_DAYS = 28;
// A day that no month can be taken for.
const TELLING_DAY = 20;

export interface Month {
  /** Months since the year 0. Undefined if the calendar does not tell. */
  index: number | undefined;
  days: Element[];
}

export function monthIndex(year: number, month: number): number {
  return year * 12 + month - 1;
}

export function monthsIn(root: Element): Month[] {
  const pieces = piecesIn(root);
  const runs = runsOf(pieces.filter((piece) => /^\d\d?$/.test(piece.text)));
  const first = runs[0]?.[0];
  const captioned = first && fromCaption(root, pieces.slice(0, pieces.indexOf(first)), first.element);
  return runs.map((run, i) => {
    const days = run.map((piece) => piece.element);
    const index = fromLabel(days[TELLING_DAY - 1] as Element) ?? (captioned === undefined ? undefined : captioned + i);
    const isPlausible = index !== undefined && daysIn(Math.floor(index / 12), (index % 12) + 1) === days.length;
    return { index: isPlausible ? index : undefined, days };
  });
}

function runsOf(cells: Piece[]): Piece[][] {
  const runs: Piece[][] = [[]];
  for (const [i, cell] of cells.entries()) {
    const run = runs.at(-1) as Piece[];
    const [number, following, expected] = [Number(cell.text), Number(cells[i + 1]?.text), run.length + 1];
    // The number of a week stands before the day that was expected.
    if (following === expected && (expected > 2 || number === expected)) continue;
    if (number === expected) run.push(cell);
    else if (number === 1) runs.push([cell]);
  }
  return runs.filter((run) => run.length >= LEAST_DAYS);
}

function fromLabel(day: Element): number | undefined {
  for (const box of lineage(day, 2).filter((outer) => rectOf(outer).width < rectOf(day).width * 2 + 60)) {
    for (const { name, value } of box.attributes) {
      if (!/^(aria-label|title|datetime|data-.*)$/.test(name)) continue;
      const iso = new RegExp(`\\b(\\d{4})-(\\d\\d?)-${TELLING_DAY}(?!\\d)`).exec(value);
      // A script's own key may count months from 0.
      if (iso && (iso[2]?.length === 2 || name === "title")) return monthIndex(Number(iso[1]), Number(iso[2]));
      const [year, month] = [yearIn(value), monthIn(value)];
      if (year && month && !name.startsWith("data-")) return monthIndex(year, month);
    }
  }
  return undefined;
}

export function yearIn(text: string): number | undefined {
  return Number(/(?<!\d)[12]\d{3}(?!\d)/.exec(text)?.[0]) || undefined;
}

/** The selects and inputs above the days, where a calendar has its month and year in them. */
export function captionFields(root: Element, firstDay: Element): Element[] {
  const isAbove = (part: Element): boolean => rectOf(part).bottom <= rectOf(firstDay).top;
  const parts = seenWithin(root).filter((part) => !contains(part, firstDay));
  // A select may be transparent, over a label that shows its value.
  const fields = parts.flatMap((part) => [...part.children].filter((child) => child.matches("select,input")));
  return fields.filter((field) => field.checkVisibility() && isAbove(field));
}

export function captionText(field: Element): string {
  return field.localName === "select" ? chosenOptions(field).map(optionText).join() : (field as HTMLInputElement).value;
}

function fromCaption(root: Element, above: Piece[], firstDay: Element): number | undefined {
  const fields = captionFields(root, firstDay).map(captionText);
  // An input that repeats the chosen date is no caption.
  const texts = [...fields, ...above.map((piece) => piece.text)].filter((text) => !/\d\D+\d+\D+\d/.test(text));
  const isCaption = (text: string): boolean => !/(?<!\d)\d\d?(?![\d月월])/.test(text) || !monthsNamedIn(text).length;
  const captions = texts.filter(isCaption);
  const whole = captions.find((text) => yearIn(text) && monthIn(text));
  const text = whole ?? captions.join(" ");
  const [year, month] = [yearIn(text), monthIn(text)];
  return year && month ? monthIndex(year, month) : undefined;
}
