// Dates and times that have a small field for each of their parts.

import { Refused } from "../../act/refusal";
import { fieldValue } from "../../page/layout";
import { attribute, contains, focusedElement } from "../../page/tree";
import type { Field } from "../field";
import { descendants, lineage, onSameRow, rectOf } from "../on-screen";
import { focusOn, type Procedure, press, settle } from "../steps";
import { partNamedBy } from "./format";
import { isoOf, type Moment, pad } from "./moments";
import { pageLocales } from "./months";

// As Intl names them. Days come after months and years, which decide how many there are.
const KINDS = ["year", "month", "day", "hour", "minute", "second", "dayPeriod"] as const;
const SEGMENT = "[role=spinbutton],input[type=number],input[maxlength='2'],input[maxlength='4'],select";
const MAX_LEVELS = 6;

type Kind = (typeof KINDS)[number];

/** The segments of one date or time. */
export type Segments = Map<Kind, Element>;

function maxOf(segment: Element | undefined): number {
  return Number(segment?.getAttribute("aria-valuemax") ?? segment?.getAttribute("max") ?? Number.NaN);
}

function kindOf(segment: Element, before: Kind | undefined, next: Element | undefined): Kind | undefined {
  const declared = KINDS.find((kind) => Object.values((segment as HTMLElement).dataset).includes(kind));
  const max = maxOf(segment);
  if (declared) return declared;
  if (max === 59) return before === "minute" ? "second" : "minute";
  const endsTime = before === "minute" || before === "second";
  if (endsTime && !/\d/.test(fieldValue(segment)) && !(max > 12) && maxOf(next) !== 59 && !(maxOf(next) > 27)) {
    return "dayPeriod";
  }
  if (endsTime && (Number.isNaN(max) || /^[ap]\.?m/i.test(textOf(segment)))) return "dayPeriod";
  if (segment.localName === "select") return undefined;
  if (max >= 1000) return "year";
  if (max >= 28 && max <= 31) return "day";
  if (max === 23 || max === 24 || (max <= 12 && maxOf(next) === 59)) return "hour";
  return max === 12 ? "month" : partNamedBy(attribute(segment, "placeholder"));
}

function setsIn(box: Element): Segments[] {
  const parts = descendants(box).filter((part) => part.matches(SEGMENT) && part.checkVisibility());
  const sets: Segments[] = [];
  let before: Kind | undefined;
  for (const [i, part] of parts.entries()) {
    before = kindOf(part, before, parts[i + 1]);
    if (!before) continue;
    if (sets.at(-1)?.has(before) ?? true) sets.push(new Map());
    sets.at(-1)?.set(before, part);
  }
  return sets.filter((set) => (set.has("month") && set.has("day")) || (set.has("hour") && set.has("minute")));
}

/** The segments that an element is one of, or holds: one set, or with `count` 2 those of both ends of a range. */
export function segmentsAround(element: Element, count: number): Segments[] {
  let found: Segments[] = [];
  const isSegment = element.matches(SEGMENT);
  for (const box of lineage(element, isSegment ? MAX_LEVELS : 0)) {
    const sets = setsIn(box);
    const own = isSegment ? sets.findIndex((set) => [...set.values()].includes(element)) : 0;
    if (own < 0 || sets.length === 0) continue;
    const row = rectOf([...(sets[own] as Segments).values()][0] as Element);
    const inRow = sets.slice(own).filter((set) => [...set.values()].some((part) => onSameRow(rectOf(part), row)));
    found = inRow.slice(0, count);
    if (found.length === count) break;
  }
  return found;
}

function textOf(segment: Element): string {
  return segment.localName === "select" ? (segment as HTMLSelectElement).value : fieldValue(segment);
}

function numberIn(segment: Element): number {
  const digits = /\d+/.exec(textOf(segment))?.[0];
  return Number(digits ?? (textOf(segment) ? (segment.getAttribute("aria-valuenow") ?? undefined) : undefined));
}

function showsHalf(segment: Element, hour: number): boolean {
  const parts = new Intl.DateTimeFormat(pageLocales(), { hour: "numeric", hour12: true }).formatToParts(
    new Date(2001, 0, 1, hour),
  );
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}]/gu, "");
  const names = [hour < 12 ? "am" : "pm", parts.find((part) => part.type === "dayPeriod")?.value ?? "am"];
  return names.map(letters).includes(letters(textOf(segment)));
}

/** The number for each segment that is to be set. */
function numbersFor(set: Segments, moment: Moment, id: string): Map<Kind, number> {
  const { date, time } = moment;
  const isEmpty = (kind: Kind): boolean => set.has(kind) && Number.isNaN(numberIn(set.get(kind) as Element));
  const isHalved = set.has("dayPeriod") || maxOf(set.get("hour")) <= 12;
  const hasNoPlace = (date && !set.has("day")) || (time && (!set.has("hour") || (isHalved && !set.has("dayPeriod"))));
  if (hasNoPlace || (!date && isEmpty("day")) || (!time && isEmpty("hour"))) {
    const form = [set.has("day") && "YYYY-MM-DD", set.has("hour") && "HH:MM"].filter(Boolean).join("T");
    throw new Refused("invalid_argument", `${id} takes ${form}. Or type into each of its parts.`);
  }
  const clock = time && { ...time, second: time.second ?? 0, hour: isHalved ? time.hour % 12 || 12 : time.hour };
  const numbers: Partial<Record<Kind, number>> = { ...date, ...clock };
  return new Map(
    KINDS.flatMap((kind) => (set.has(kind) && numbers[kind] !== undefined ? [[kind, numbers[kind]]] : [])),
  );
}

export function* setSegments(field: Field, sets: Segments[], moments: Moment[]): Procedure {
  const { id } = field;
  if (sets.length < moments.length) throw new Refused("invalid_argument", `${id} takes one date, not a range.`);
  const plans = moments.map((moment, i) => {
    const set = sets[i] as Segments;
    return { set, moment, numbers: numbersFor(set, moment, id) };
  });
  const parts = sets.flatMap((set) => [...set.values()]);
  const group = lineage(parts[0] as Element, MAX_LEVELS * 2).find((box) => parts.every((part) => contains(box, part)));
  for (const { set, moment, numbers } of plans) {
    for (const [kind, number] of numbers) {
      const segment = set.get(kind) as Element;
      yield* enter(segment, id);
      yield { do: "keys", text: pad(number, kind === "year" ? 4 : 2), within: group };
    }
    const half = set.get("dayPeriod");
    if (half && moment.time) yield* setHalf(half, moment.time.hour, id);
  }
  if (group && contains(group, focusedElement())) (focusedElement() as HTMLElement).blur();
  yield settle;
  for (const { set, moment, numbers } of plans) {
    const half = set.get("dayPeriod");
    const isRight = [...numbers].every(([kind, number]) => numberIn(set.get(kind) as Element) === number);
    if (field.isGone || (isRight && (!half || !moment.time || showsHalf(half, moment.time.hour)))) continue;
    const shown = parts.map(textOf).join(" ");
    throw new Refused("not_editable", `${id} did not take ${isoOf(moment)}. Its parts show "${shown}".`);
  }
}

function* enter(segment: Element, id: string): Procedure {
  focusOn(segment, id);
  // Libraries learn which segment is meant from the focus, a moment later.
  yield settle;
  if (segment.localName === "input") (segment as HTMLInputElement).select();
}

function* setHalf(segment: Element, hour: number, id: string): Procedure {
  for (const key of [hour < 12 ? "a" : "p", "ArrowUp", "ArrowDown", "ArrowDown"]) {
    if (showsHalf(segment, hour)) return;
    yield* enter(segment, id);
    yield press(key, segment);
  }
}
