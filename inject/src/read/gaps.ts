// The room that styles leave between texts which the markup joins. Without it, 5 and "12 reserved" read as 512.

import { hasMargin, standsApart } from "../page/layout";
import { isElement } from "../page/tree";

/** Whether an inline element needs a space on each side. */
export function isSetOff(element: Element, followsWord: boolean): boolean {
  const next = element.nextSibling;
  if (next && isElement(next)) return standsApart(element);
  const after = next?.nodeValue ?? "";
  if (!followsWord && !/^[\p{L}\p{N}]/u.test(after)) return false;
  // Padding alone may only colour a part of a word, as a search does.
  return hasMargin(element) || (joinsNumbers(element) && standsApart(element));
}

/** Whether a digit at one of its ends meets another. */
export function joinsNumbers(element: Element): boolean {
  const own = element.textContent ?? "";
  const [before, after] = [element.previousSibling?.textContent ?? "", element.nextSibling?.textContent ?? ""];
  return /^\d\d$/.test(before.slice(-1) + own.slice(0, 1)) || /^\d\d$/.test(own.slice(-1) + after.slice(0, 1));
}
