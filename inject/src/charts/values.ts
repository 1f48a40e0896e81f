// The values that a chart states for those who cannot see it: in the labels of its marks, or in a hidden table.

import { isClippedAway, isOffScreen, lookOf } from "../page/layout";
import { squeeze } from "../page/text";
import { attribute, referenced } from "../page/tree";

export const MAX_VALUES = 5000;
const LEAST_VALUES = 2;
const LEAST_TICKS = 3;
const LEAST_SIDE = 60;
const MAX_SHOWN = 600;
const MAX_LEVELS = 3;
const TICK = /^[^\p{L}\d]{0,3}\d[\d.,\s]*[^\d]{0,3}$/u;
const SHAPES = "rect,path,circle,ellipse,polygon,polyline,use";

export interface Values {
  source: "table" | "labels";
  header: string[];
  rows: string[][];
}

/** A drawing is a chart if it states values, or has an axis of numbers. */
export function isChart(element: Element): boolean {
  if (element.localName === "canvas") return valuesOf(element) !== undefined;
  if (element.localName !== "svg" || !element.querySelector(SHAPES)) return false;
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < LEAST_SIDE) return false;
  const ticks = [...element.querySelectorAll("text")].filter((text) => TICK.test(text.textContent?.trim() ?? ""));
  return ticks.length >= LEAST_TICKS || valuesOf(element) !== undefined;
}

/** A picture may be a box with that role around its drawing. */
export function drawingIn(picture: Element): Element {
  return picture.matches("svg,canvas") ? picture : (picture.querySelector("svg,canvas") ?? picture);
}

export function valuesOf(chart: Element): Values | undefined {
  const table = tableOf(chart);
  if (table) {
    const lines = [...table.querySelectorAll("tr")].slice(0, MAX_VALUES + 2);
    const rows = lines.map((line) => [...line.children].map((cell) => squeeze(cell.textContent ?? "")));
    const header = lines[0]?.lastElementChild?.localName === "th" ? (rows.shift() ?? []) : [];
    return { source: "table", header, rows };
  }
  const labels = labelsOf(chart);
  return labels.length >= LEAST_VALUES
    ? { source: "labels", header: [], rows: labels.map((label) => [label]) }
    : undefined;
}

/** The values as one attribute of a state, in whole rows. */
export function chartAttributes(chart: Element): string[] {
  if (!isChart(chart)) return [];
  const values = valuesOf(chart);
  if (!values) return ["chart", "get_table reads its tooltips"];
  const lines = [values.header, ...values.rows].map((row) => row.join(" | ")).filter(Boolean);
  let size = 0;
  const shown = lines.filter((line) => {
    size += line.length;
    return size <= MAX_SHOWN;
  });
  const more = lines.length - shown.length;
  return ["val", [...shown, ...(more > 0 ? [`… ${more} more: use get_table`] : [])].join("; ")];
}

function labelsOf(chart: Element): string[] {
  const labelled = chart.querySelectorAll("[aria-label],title,desc");
  const marks = new Map<Element, string>();
  for (const part of labelled) {
    const isText = part.localName === "title" || part.localName === "desc";
    const mark = isText ? part.parentElement : part;
    const label = squeeze(isText ? (part.textContent ?? "") : attribute(part, "aria-label"));
    if (!mark || mark === chart || marks.has(mark) || !/\d/.test(label) || marks.size > MAX_VALUES) continue;
    // An axis or a whole series may have a label too.
    const isOne = mark.matches(SHAPES) || mark.querySelectorAll(`${SHAPES},line`).length <= 2;
    if (isOne && mark.checkVisibility() && !mark.closest("defs")) marks.set(mark, label);
  }
  return [...marks.values()];
}

/** A table that shows is in the state already. */
function tableOf(chart: Element): Element | undefined {
  const described = [...referenced(chart, "aria-describedby"), ...referenced(chart, "aria-details")];
  const [own] = [chart, ...described].flatMap((part) =>
    part.localName === "table" ? part : (part.querySelector("table") ?? []),
  );
  if (own) return own;
  let box = chart.parentElement;
  for (let up = 0; box && box !== document.body && up < MAX_LEVELS; up++, box = box.parentElement) {
    const tables = box.querySelectorAll("table");
    if (tables.length === 0) continue;
    const drawings = [...box.querySelectorAll("svg,canvas")].filter(
      (other) => other.getBoundingClientRect().height >= LEAST_SIDE,
    );
    return tables.length === 1 && drawings.length === 1 && isForReadersOnly(tables[0] as Element, box)
      ? tables[0]
      : undefined;
  }
  return undefined;
}

function isForReadersOnly(table: Element, within: Element): boolean {
  if (!table.checkVisibility()) return within.localName === "figure";
  for (let box: Element | null = table; box && box !== within; box = box.parentElement) {
    const look = lookOf(box);
    if (isClippedAway(box, look) || isOffScreen(box, look, false)) return true;
  }
  return false;
}
