// How a field writes a date, learnt from its placeholder or from a date that it shows. The order is never guessed.

import { CLOCK, type Day, type Moment, pad, type Time, timeIn } from "./moments";
import { monthsNamedIn } from "./months";

/** Writes a moment as the field would. Undefined if the format has no place for a part of it. */
export type Format = (moment: Moment) => string | undefined;

type DatePart = keyof Day;

/** The part that a run of one letter stands for, as in DD/MM/YYYY, TT.MM.JJJJ or jj/mm/aaaa. */
export function partNamedBy(run: string): DatePart | undefined {
  if (!/^(\p{L})\1{0,3}$/iu.test(run)) return undefined;
  if (/^[mм]/i.test(run)) return run.length <= 2 ? "month" : undefined;
  return run.length === 4 || /^y/i.test(run) ? "year" : run.length <= 2 ? "day" : undefined;
}

export function formatOfPattern(pattern: string): Format | undefined {
  const sample = pattern
    .replace(
      /\b(h+):m+(:s+)?(\s?a+\b|\s?[ap]m\b)?/i,
      (_, __, seconds, half) => `01:00${seconds ? ":00" : ""}${half ? " PM" : ""}`,
    )
    .replace(/(\p{L}+)([^\p{L}\d]{1,3})(\p{L}+)([^\p{L}\d]{1,3})(\p{L}+)/u, (whole, a, first, b, second, c) => {
      const parts = [a, b, c].map(partNamedBy);
      if (new Set(parts).size < 3 || parts.includes(undefined)) return whole;
      const digits = (run: string): string =>
        ({ year: "2033".slice(-run.length), month: pad(2, run.length), day: "25" })[partNamedBy(run) as DatePart];
      return digits(a) + first + digits(b) + second + digits(c);
    });
  return formatOfSample(sample, sample === pattern ? undefined : { year: 2033, month: 2, day: 25 });
}

/** `known` is the date that the sample is known to show. */
export function formatOfSample(sample: string, known?: Day): Format | undefined {
  const clock = CLOCK.exec(sample);
  const [head = "", tail = ""] = clock ? sample.split(clock[0]) : [sample];
  const date = /\d/.test(head) ? dateFormat(head, known) : undefined;
  if (/[\p{L}\d]/u.test(tail) || (!date && (!clock || /[\p{L}\d]/u.test(head)))) return undefined;
  return (moment) => {
    if (!!moment.date !== !!date || (moment.time && !clock)) return undefined;
    const time = clock ? writeTime(moment.time ?? (timeIn(sample) as Time), clock) : "";
    return (moment.date ? date?.(moment.date) : "") + time + tail;
  };
}

function writeTime({ hour, minute, second }: Time, sample: RegExpExecArray): string {
  const [whole, hours = "", , seconds, gap, half] = sample;
  const clock = [pad(half ? hour % 12 || 12 : hour, hours.length), pad(minute), ...(seconds ? [pad(second ?? 0)] : [])];
  if (!half) return clock.join(":");
  const letter = hour < 12 ? "a" : "p";
  const suffix = whole.slice(whole.indexOf(half) + 1);
  return `${clock.join(":")}${gap}${half === half.toLowerCase() ? letter : letter.toUpperCase()}${suffix}`;
}

function dateFormat(sample: string, known: Day | undefined): ((date: Day) => string) | undefined {
  const name = monthsNamedIn(sample)[0];
  const tokens = sample.match(/\d+|[\p{L}\p{M}]+|[^\p{L}\p{M}\d]+/gu) ?? [];
  // Another word may be a weekday, which would be wrong for the new date.
  if (tokens.some((token) => /\p{L}{3}/u.test(token) && token !== name?.word)) return undefined;
  const numbers = tokens.filter((token) => /^\d/.test(token));
  const order = orderOf(numbers, !!name, known);
  if (!order) return undefined;
  const isPadded = numbers.some((number) => number.startsWith("0")) || (!name && numbers.every((n) => n.length > 1));
  return (date) => {
    const parts = [...order];
    const write = (token: string): string => {
      if (token === name?.word) return name.series[date.month - 1]?.replace(/\.$/, "") ?? "";
      if (!/^\d/.test(token)) return token;
      const part = parts.shift() as DatePart;
      return part === "year" ? pad(date.year, 4).slice(-token.length) : pad(date[part], isPadded ? 2 : 1);
    };
    return tokens.map(write).join("");
  };
}

function orderOf(numbers: string[], hasMonthName: boolean, known: Day | undefined): DatePart[] | undefined {
  const orders: DatePart[][] = hasMonthName
    ? [
        ["day", "year"],
        ["year", "day"],
      ]
    : [
        ["year", "month", "day"],
        ["day", "month", "year"],
        ["month", "day", "year"],
      ];
  const fits = (part: DatePart, i: number): boolean => {
    const [text = "", number = Number(text)] = [numbers[i]];
    if (known) return number === known[part] || (part === "year" && text.length === 2 && number === known.year % 100);
    return part === "year" ? text.length === 4 : text.length <= 2 && number <= (part === "month" ? 12 : 31);
  };
  const fitting = orders.filter((order) => order.length === numbers.length && order.every(fits));
  // Where the known day and month are equal, so is the text that either order gives for them.
  return fitting.length === 1 || known ? fitting[0] : undefined;
}
