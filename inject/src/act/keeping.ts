// Whether a field kept what was typed. Formatting that it added is no loss.

import { parseMoments, showsMoment } from "../widgets/dates/moments";

const NUMBER = /^[-+]?\d+(?:[.,]\d+)?$/;
// A number with groups of three or a fraction, between any units.
const AMOUNT = /^[^\d]*?(\d{1,3}(?:[.,'’\s]\d{2,3})*|\d+)([.,]\d*)?[^\d]*$/;
const MAX_COMPARED = 5000;

function essence(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Unicode keeps the digits of each script in a row of ten, from its zero. */
function inLatinDigits(text: string): string {
  const isDigit = (code: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(code));
  const latin = (digit: string): string => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (isDigit(zero - 1)) zero--;
    return String((code - zero) % 10);
  };
  return text
    .replace(/(?![0-9])\p{Nd}/gu, latin)
    .replaceAll("٫", ".")
    .replaceAll("٬", ",");
}

export function keeps(typed: string, shown: string): boolean {
  const [wanted, held] = [inLatinDigits(typed.trim()), inLatinDigits(shown.trim())];
  if (wanted === held) return true;
  if (wanted.length > MAX_COMPARED || wanted.includes("\n")) return false;
  // What is left in an emptied field is its mask, or a zero.
  if (!wanted) return /^(\+\d{1,3}|[^\p{L}1-9]*)[^\p{L}\p{N}]*$/u.test(held);
  const moment = parseMoments(wanted)?.[0];
  if (moment) return showsMoment(held, moment);
  if (NUMBER.test(wanted)) return keepsNumber(wanted, held);
  if (!/\p{L}/u.test(wanted) && /\d/.test(wanted)) {
    const amounts = amountsOf(wanted);
    const hasFraction = amounts.length > 0 && /[.,]\d\d?\D*$/.test(wanted);
    return amounts.some((n) => amountsOf(held).includes(n)) || (!hasFraction && keepsDigits(wanted, held));
  }
  // Among letters, a sign such as @ or a full stop means something.
  const signs = (text: string): string => text.toLowerCase().replace(/[\s_()-]/g, "");
  return essence(held).includes(essence(wanted)) && isInOrder(signs(wanted), signs(held));
}

function keepsNumber(wanted: string, held: string): boolean {
  if (amountsOf(wanted).some((amount) => amountsOf(held).includes(amount)) && !/^0\d/.test(wanted)) return true;
  // Digits that became cents, or lost their sign or their point, are another number.
  const isAmount = /^\D*[\d.,\s]*\d[.,]\d\d?\D*$/.test(held) && !/\..*\./.test(held);
  return /^\+?\d+$/.test(wanted) && !isAmount && keepsDigits(wanted, held);
}

function keepsDigits(wanted: string, held: string): boolean {
  const [typed, kept] = [wanted.replace(/\D/g, ""), held.replace(/\D/g, "")];
  // A country's code may be put before a telephone number, in place of its zero.
  const national = typed.replace(/^0/, "");
  return kept === typed || (held.startsWith("+") && kept.endsWith(national) && kept.length - national.length <= 3);
}

/** What a text may mean as a number. "1,250" is two numbers, by the reader's country. */
function amountsOf(text: string): number[] {
  if (!AMOUNT.test(text)) return [];
  const sign = /^\D*[-−]/.test(text) ? -1 : 1;
  const digits = text.replace(/^\D+|\D+$|['’\s]/g, "");
  const readings = [
    /^\d{1,3}(,\d{2,3})*,\d{3}(\.\d+)?$|^\d+(\.\d+)?$/.test(digits) && digits.replaceAll(",", ""),
    /^\d{1,3}(\.\d{3})+(,\d+)?$|^\d+(,\d+)?$/.test(digits) && digits.replaceAll(".", "").replace(",", "."),
  ];
  return readings.flatMap((reading) => (reading ? [sign * Number(reading)] : []));
}

function isInOrder(wanted: string, held: string): boolean {
  let at = 0;
  for (const character of wanted) {
    at = held.indexOf(character, at) + 1;
    if (at === 0) return false;
  }
  return true;
}
