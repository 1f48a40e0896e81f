// The number that a list draws before an item, where counting from one would not give it.

import { listStyleOf } from "../page/layout";
import { attribute } from "../page/tree";

const MAX_ITEMS = 500;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

export function listNumberOf(item: Element): string {
  const list = item.parentElement;
  if (list?.localName !== "ol" || list.childElementCount > MAX_ITEMS) return "";
  const [, letterCase, system = ""] = /^(?:(lower|upper)-)?(decimal|alpha|latin|roman)$/.exec(listStyleOf(item)) ?? [];
  const items = [...list.children].filter((child) => child.localName === "li");
  const step = list.hasAttribute("reversed") ? -1 : 1;
  const given = (element: Element, name: string): number => Number.parseInt(attribute(element, name), 10);
  let number = [given(list, "start"), step < 0 ? items.length : 1].find(Number.isInteger) as number;
  for (const other of items) {
    if (Number.isInteger(given(other, "value"))) number = given(other, "value");
    if (other === item) break;
    number += step;
  }
  if (!system || (system === "decimal" && step > 0 && number === items.indexOf(item) + 1)) return "";
  const written =
    system === "decimal" || number < 1 ? String(number) : system === "roman" ? roman(number) : letters(number);
  return `${letterCase === "upper" ? written.toUpperCase() : written}. `;
}

function letters(number: number): string {
  const rest = Math.floor((number - 1) / 26);
  return (rest > 0 ? letters(rest) : "") + String.fromCharCode(97 + ((number - 1) % 26));
}

function roman(number: number): string {
  const [sign, value] = ROMAN.find(([, least]) => least <= number) ?? [];
  return sign && value && number < 4000 ? sign + roman(number - value) : number > 0 ? String(number) : "";
}
