// The names of the months, from the browser's own locale data.

const COMMON_LOCALES = "en de fr es it pt nl pl ru uk tr sv da nb fi cs ro hu el id ar he hi th".split(" ");

export interface MonthName {
  month: number;
  /** The name as the text has it. */
  word: string;
  /** All twelve, in the same language and style. */
  series: string[];
  isShort: boolean;
}

let names: Map<string, Omit<MonthName, "word">> | undefined;

export function pageLocales(): string[] {
  const declared = /^[a-z]{2,3}(-[a-z\d]{2,8})?$/i.test(document.documentElement.lang);
  return [...(declared ? [document.documentElement.lang] : []), navigator.language];
}

function key(word: string): string {
  return word.toLowerCase().replace(/\.$/, "");
}

function allNames(): NonNullable<typeof names> {
  if (names) return names;
  names = new Map();
  for (const locale of [...pageLocales(), ...COMMON_LOCALES]) {
    // Many languages decline a month that comes with a day.
    for (const style of [{ month: "long", day: "numeric" }, { month: "long" }, { month: "short" }] as const) {
      const format = new Intl.DateTimeFormat(locale, { ...style, calendar: "gregory" });
      const name = (month: number): string =>
        format.formatToParts(new Date(2001, month, 15)).find((part) => part.type === "month")?.value ?? "";
      const series = Array.from({ length: 12 }, (_, month) => name(month));
      for (const [i, word] of series.entries()) {
        if (!names.has(key(word))) names.set(key(word), { month: i + 1, series, isShort: style.month === "short" });
      }
    }
  }
  return names;
}

/** The months that a text names, whole names first: a short one may be a weekday in another language. */
export function monthsNamedIn(text: string): MonthName[] {
  const found = (text.match(/[\p{L}\p{M}]{3,}/gu) ?? []).flatMap((word) => {
    const name = allNames().get(key(word));
    return name ? [{ ...name, word }] : [];
  });
  return found.sort((a, b) => Number(a.isShort) - Number(b.isShort));
}

/** The month that a text names or, as in East Asia, numbers. */
export function monthIn(text: string): number | undefined {
  return monthsNamedIn(text)[0]?.month ?? (Number(/(\d\d?)\s?[月월]/.exec(text)?.[1]) || undefined);
}
