// The strip of weekdays that heads every calendar, and gives its columns.

import { type Block, isBlock, textOf } from "../model/parts";
import { pageLocales } from "../widgets/dates/months";

const LEAST_DAYS = 5;
const MAX_LOOKED_AT = 9;
const MAX_HEADING = 40;
// 7 January 2001 was a Sunday.
const SUNDAY = 7;

export interface Column {
  heading: Element;
  text: string;
  /** As Date.getDay. */
  weekday: number;
}

let weekdays: Map<string, number>[] | undefined;

/** The columns, if a block's first children are days of the week in their order, side by side. */
export function weekIn(block: Block): Column[] | undefined {
  if (block.content.length < LEAST_DAYS) return undefined;
  const children = block.content.slice(0, MAX_LOOKED_AT).filter(isBlock);
  const texts = children.map(({ lines: [first, second] }) => {
    const [text, next] = [first ? textOf(first) : "", second ? textOf(second) : ""];
    return /^\d\d?$/.test(next) || /^\d\d?$/.test(text) ? `${text} ${next}`.trim() : text;
  });
  const isShort = (text: string): boolean => text !== "" && text.length <= MAX_HEADING;
  if (texts.filter(isShort).length < LEAST_DAYS || !areSideBySide(children.slice(1, 4))) return undefined;
  for (const names of weekdayNames()) {
    const columns = children.flatMap(({ element }, i) => {
      const text = texts[i] ?? "";
      const words = isShort(text) ? (text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? []) : [];
      const weekday = words.map((word) => names.get(word)).find((day) => day !== undefined);
      return weekday === undefined ? [] : [{ heading: element, text, weekday }];
    });
    const follows = columns.every(({ weekday }, i) => weekday === ((columns[0]?.weekday ?? 0) + i) % 7);
    if (columns.length >= LEAST_DAYS && follows) return columns;
  }
  return undefined;
}

function areSideBySide(blocks: Block[]): boolean {
  const [first, ...others] = blocks.map(({ element }) => element.getBoundingClientRect());
  if (!first || first.width < 40) return false;
  return others.every(({ top, width }) => Math.abs(top - first.top) < 2 && Math.abs(width - first.width) < width / 3);
}

function weekdayNames(): Map<string, number>[] {
  weekdays ??= [...new Set([...pageLocales(), "en"])].map((locale) => {
    const names = new Map<string, number>();
    for (const weekday of ["long", "short"] as const) {
      const format = new Intl.DateTimeFormat(locale, { weekday });
      for (let day = 0; day < 7; day++) {
        const name = /[\p{L}\p{M}]+/u.exec(format.format(new Date(2001, 0, SUNDAY + day)).toLowerCase())?.[0] ?? "";
        for (const length of [name.length, 3, 2])
          if (!names.has(name.slice(0, length))) names.set(name.slice(0, length), day);
      }
    }
    return names;
  });
  return weekdays;
}
