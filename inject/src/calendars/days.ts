// The boxes of a calendar's days, and the date of each. Events may be drawn over them from anywhere in the tree.

import { squeeze } from "../page/text";
import { yearIn } from "../widgets/dates/grid";
import { pad } from "../widgets/dates/moments";
import { monthIn } from "../widgets/dates/months";
import { descendants, piecesIn, rectOf } from "../widgets/on-screen";
import type { Column } from "./week";

const SLACK = 4;
const LEAST_HEIGHT = 16;
const MAX_CAPTION_LEVELS = 3;
const MAX_CAPTION = 30;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?!\d)/;

export interface Day {
  column: number;
  box: DOMRect;
  /** The elements that make its box. */
  elements: Element[];
  name: string;
  /** The element that shows its number. Only the days of a month's view have one. */
  number?: Element;
}

export function daysIn(root: Element, columns: Column[]): Day[] {
  const days = boxesIn(root, columns);
  const numbers = piecesIn(root).flatMap(({ element, text }) => {
    const number = dayNumberIn(text);
    return number ? [{ element, number, box: rectOf(element) }] : [];
  });
  const weeks = [...Map.groupBy(days, ({ box }) => Math.round(box.top / SLACK)).values()].filter(
    (week) => week.length > 1,
  );
  weeks.sort((a, b) => (a[0]?.box.top ?? 0) - (b[0]?.box.top ?? 0));
  let month: Date | undefined | null = null;
  let seenFirst = false;
  let last = 0;
  for (const week of weeks) {
    const shown = week.map(({ box }) => numbers.find((number) => holds(box, number.box)));
    const isNumbered = countsUp(
      shown.flatMap((found) => found?.number ?? []),
      week.length,
    );
    for (const [i, day] of week.entries()) {
      const { text, weekday } = columns[day.column] as Column;
      const found = isNumbered ? shown[i] : undefined;
      day.number = found?.element;
      day.name = declaredDate(day.elements) ?? "";
      if (!found || /\d/.test(text)) {
        day.name ||= /\d/.test(text) ? (declaredDate([columns[day.column]?.heading as Element]) ?? text) : "";
        continue;
      }
      if (month === null) month = captionAbove(root, columns);
      if (month && seenFirst && found.number < last) month = new Date(month.getFullYear(), month.getMonth() + 1);
      seenFirst ||= found.number === 1;
      last = found.number;
      const date = month && new Date(month.getFullYear(), month.getMonth() - Number(!seenFirst), found.number);
      // A date that falls on another weekday was put together from the wrong caption.
      day.name ||= date?.getDay() === weekday ? isoOf(date) : `${text} ${found.number}`;
    }
  }
  return weeks.flat().filter(({ name }) => name);
}

/** The number in "12", "12日" or "Mar 1". */
export function dayNumberIn(text: string): number | undefined {
  const [, before = "", digits, after = ""] = /^(\D{0,12}?)(\d\d?)(\D{0,12})$/.exec(squeeze(text)) ?? [];
  const word = squeeze(before + after);
  const isDay = Number(digits) >= 1 && Number(digits) <= 31 && (/^[.日일]?$/.test(word) || monthIn(word) !== undefined);
  return isDay ? Number(digits) : undefined;
}

export function holds(outer: DOMRect, inner: DOMRect): boolean {
  const [x, y] = [inner.left + inner.width / 2, inner.top + Math.min(inner.height / 2, LEAST_HEIGHT / 2)];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

/** In each column, the tallest boxes that are as wide as its heading. */
function boxesIn(root: Element, columns: Column[]): Day[] {
  const edges = columns.map(({ heading }) => rectOf(heading));
  const found = descendants(root).flatMap((element) => {
    const box = rectOf(element);
    // A scroll bar under the headings shifts each column a little more.
    const isLike = (edge: DOMRect): boolean =>
      Math.abs(edge.width - box.width) <= SLACK && Math.abs(edge.left - box.left) <= edge.width / 6;
    const column = box.height >= LEAST_HEIGHT ? edges.findIndex(isLike) : -1;
    const isHeading = columns[column]?.heading.contains(element) && (edges[column]?.height ?? 0) < LEAST_HEIGHT * 5;
    return column < 0 || isHeading ? [] : [{ element, box, column }];
  });
  const days: Day[] = [];
  for (const { element, box, column } of found.sort((a, b) => b.box.height - a.box.height)) {
    const isSame = (day: Day): boolean =>
      Math.abs(day.box.top - box.top) + Math.abs(day.box.height - box.height) <= SLACK;
    const around = days.find(
      (day) => day.column === column && holds(day.box, box) && (isSame(day) || !isClipped(day, box, element)),
    );
    if (!around) days.push({ column, box, elements: [element], name: "" });
    else if (isSame(around)) around.elements.push(element);
  }
  return days.sort((a, b) => a.column - b.column);
}

/** A column of hours that is scrolled reaches, unseen, under the days above it. */
function isClipped(day: Day, box: DOMRect, element: Element): boolean {
  const scroller = scrollerOf(day.elements[0] as Element);
  return !!scroller && !scroller.contains(element) && box.top < rectOf(scroller).top;
}

export function scrollerOf(element: Element): Element | undefined {
  for (let box = element.parentElement; box && box !== document.body; box = box.parentElement) {
    if (box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY)) return box;
  }
  return undefined;
}

function countsUp(numbers: number[], of: number): boolean {
  const follows = (number: number, i: number): boolean =>
    i === 0 || number === (numbers[i - 1] ?? 0) + 1 || (number === 1 && (numbers[i - 1] ?? 0) >= 28);
  const isEdgeWeek = numbers[0] === 1 || (numbers.at(-1) ?? 0) >= 28;
  return numbers.length > 0 && (numbers.length === of || isEdgeWeek) && numbers.every(follows);
}

function declaredDate(elements: Element[]): string | undefined {
  const attributes = elements.flatMap((element) => [...element.attributes]);
  const values = attributes.filter(({ name }) => /^(data-|datetime$)/.test(name)).map(({ value }) => value);
  // A moment in UTC may be on another day than the one that shows.
  return values.find((value) => ISO_DATE.test(value) && !value.endsWith("Z"))?.slice(0, 10);
}

/** The month of the nearest text above the columns that names one, and a year. */
function captionAbove(root: Element, columns: Column[]): Date | undefined {
  const top = rectOf(columns[0]?.heading as Element).top;
  let box: Element | null = root;
  for (let up = 0; box && up <= MAX_CAPTION_LEVELS; up++, box = box.parentElement) {
    const pieces = piecesIn(box, (part) => rectOf(part).top >= top);
    const caption = pieces.findLast(({ text }) => text.length <= MAX_CAPTION && yearIn(text) && monthIn(text))?.text;
    if (caption) return new Date(yearIn(caption) ?? 0, (monthIn(caption) ?? 1) - 1);
  }
  return undefined;
}

function isoOf(date: Date): string {
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}
