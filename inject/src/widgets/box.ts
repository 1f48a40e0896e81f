// The box that a person takes for a field. Libraries draw the value, its chips and the arrow beside the real input.

import { inSight } from "../page/layout";
import { contains, referenced } from "../page/tree";
import { labelsOf } from "../read/labels";
import { descendants, iconsIn, lineage, onSameRow, piecesIn, rectOf } from "./on-screen";

const MAX_LEVELS = 6;
const MAX_HEIGHT = 300;
const FIELDS = "input:not([type=hidden]),select,textarea,[role=combobox]";

/** One of the several values of a field, with what removes it. */
export interface Chip {
  text: string;
  element: Element;
  remover: Element;
}

export function isFramed(element: Element): boolean {
  const style = getComputedStyle(element);
  const drawn = Number.parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none";
  return drawn && rectOf(element).width > 8;
}

/** The fields in a box that a person could use. */
export function fieldsIn(box: Element): Element[] {
  return descendants(box).filter((part) => part.matches(FIELDS) && inSight(part) && part.ariaHidden !== "true");
}

export function boxAround(field: Element): Element {
  const labels = [...labelsOf(field), ...referenced(field, "aria-labelledby")];
  const outside = labels.filter((label) => !contains(field, label));
  const isOther = (other: Element): boolean => !contains(field, other) && !contains(other, field);
  let box = field;
  for (const outer of lineage(field, MAX_LEVELS).slice(1)) {
    if (isFramed(box) || outer.matches("form,body,main,dialog") || rectOf(outer).height > MAX_HEIGHT) break;
    // A label that floats inside the frame is part of it.
    const labelled = !isFramed(outer) && outside.some((label) => contains(outer, label));
    if (labelled || fieldsIn(outer).some(isOther)) break;
    if (rectOf(outer).width > 0) box = outer;
  }
  return box;
}

export function chipsOf(field: Element, box = boxAround(field)): Chip[] {
  const pieces = piecesIn(box).filter((piece) => /[\p{L}\p{N}]/u.test(piece.text));
  return pieces.flatMap((piece): Chip[] => {
    for (const element of lineage(piece.element, 3)) {
      const holdsMore = pieces.some((other) => other !== piece && contains(element, other.element));
      if (holdsMore || element === box || contains(element, field)) break;
      // A picture before the text is the value's own.
      const text = rectOf(piece.element);
      const icons = iconsIn(element).filter((icon) => onSameRow(rectOf(icon), text));
      const remover = icons.findLast((icon) => icon.matches("button,[role=button]") || trails(icon, element));
      if (remover) return [{ text: piece.text, element, remover }];
    }
    return [];
  });
}

/** Whether an icon is in the later half of a box, in the direction of its text. */
export function trails(icon: Element, box: Element): boolean {
  const middle = ({ left, right }: DOMRect): number => (left + right) / 2;
  return middle(rectOf(icon)) > middle(rectOf(box)) === (getComputedStyle(box).direction === "ltr");
}
