// Dates and times as agents give them, and as pages show them.

import { monthsNamedIn } from "./months";

export interface Day {
  year: number;
  month: number;
  day: number;
}

export interface Time {
  hour: number;
  minute: number;
  second?: number;
}

export interface Moment {
  date?: Day;
  time?: Time;
}

const ISO = /^(?:(\d{4})-(\d\d)-(\d\d))?(?:(?:^|[T ])(\d\d?):(\d\d)(?::(\d\d))?)?$/;
export const CLOCK = /(\d\d?):(\d\d)(?::(\d\d))?(?:(\s?)([ap])\.?m\b\.?)?/i;

/** One ISO date or time, or the two ends of a range. Undefined for any other text. */
export function parseMoments(text: string): Moment[] | undefined {
  if (text.length > 50) return undefined;
  const moments = text
    .trim()
    .split(/\s*(?:\/|\.\.|–|~)\s*| - /)
    .map(parseMoment);
  return moments.length <= 2 && moments.every((moment) => moment !== undefined) ? moments : undefined;
}

function parseMoment(text: string): Moment | undefined {
  const match = text ? ISO.exec(text) : null;
  if (!match) return undefined;
  const [year, month = 0, day = 0, hour, minute = 0, second] = match.slice(1).map((part) => part && Number(part)) as (
    | number
    | undefined
  )[];
  const date = year === undefined ? undefined : { year, month, day };
  const time = hour === undefined ? undefined : { hour, minute, second };
  if (date && (month < 1 || month > 12 || day < 1 || day > daysIn(date.year, month))) return undefined;
  return time && (time.hour > 23 || minute > 59 || (second ?? 0) > 59) ? undefined : { date, time };
}

export function daysIn(year: number, month: number): number {
  return new Date(year, month, 0).getDate();
}

export function pad(number: number, width = 2): string {
  return String(number).padStart(width, "0");
}

export function isoOf({ date, time }: Moment): string {
  const day = date && `${pad(date.year, 4)}-${pad(date.month)}-${pad(date.day)}`;
  const clock = time && [time.hour, time.minute, ...(time.second === undefined ? [] : [time.second])];
  return [day, clock?.map((part) => pad(part)).join(":")].filter(Boolean).join(" ");
}

export function timeIn(text: string): Time | undefined {
  const [, hour, minute, second, , half] = CLOCK.exec(text) ?? [];
  if (!hour) return undefined;
  const afternoon = half?.toLowerCase() === "p" ? 12 : 0;
  return {
    hour: half ? (Number(hour) % 12) + afternoon : Number(hour),
    minute: Number(minute),
    second: Number(second ?? 0),
  };
}

/** Whether a text has all the parts of a moment. It cannot tell 03/04 from 04/03. */
export function showsMoment(text: string, { date, time }: Moment): boolean {
  const clocks = text.match(new RegExp(CLOCK, "gi")) ?? [];
  const isTime = (shown: Time | undefined): boolean =>
    shown?.hour === time?.hour && shown?.minute === time?.minute && shown?.second === (time?.second ?? shown?.second);
  if (time && !clocks.map(timeIn).some(isTime)) return false;
  if (!date) return true;
  const rest = text.replace(new RegExp(CLOCK, "gi"), " ");
  const numbers = (rest.match(/\d+/g) ?? []).map(Number);
  const take = (wanted: number): boolean => numbers.includes(wanted) && !!numbers.splice(numbers.indexOf(wanted), 1);
  const hasMonth = monthsNamedIn(rest).some(({ month }) => month === date.month) || take(date.month);
  // Some fields leave the year out.
  const mayLackYear = (): boolean => !/\d+([./-])\d+\1\d+/.test(rest) && numbers.every((number) => number <= 31);
  const hasYear = (): boolean => take(date.year) || take(date.year % 100) || mayLackYear();
  return (hasMonth && take(date.day) && hasYear()) || rest.includes(isoOf({ date }).replaceAll("-", ""));
}
