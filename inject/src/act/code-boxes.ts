// A code that is spread over a row of small boxes.

import { inputType } from "../page/tree";
import { descendants, lineage, onSameRow, rectOf, textIn } from "../widgets/sight";

const LEAST_BOXES = 3;
const MAX_BOX_LENGTH = 6;
const MAX_LEVELS = 5;
const TEXT = /^(text|tel|number|password)$/;

export interface CodeBoxes {
  boxes: HTMLInputElement[];
  /** The text for each. */
  pieces: string[];
}

function capacityOf(box: HTMLInputElement): number {
  const { width, height } = rectOf(box);
  // The first box often takes a whole code, so that one can be pasted.
  const isSquare = width > 8 && width <= height * 1.6;
  return isSquare && box.maxLength !== 2 ? 1 : box.maxLength;
}

/** The boxes from this one on, if the text is too long for it and is meant for them. */
export function codeBoxesFrom(first: Element, text: string): CodeBoxes | undefined {
  if (!TEXT.test(inputType(first))) return undefined;
  const size = capacityOf(first as HTMLInputElement);
  const code = [...text.replace(/[\s-]/g, "")];
  if (size < 1 || size > MAX_BOX_LENGTH || code.length <= size) return undefined;
  const row = rowOf(first);
  const boxes = row.slice(row.indexOf(first as HTMLInputElement));
  const sizes = boxes.map(capacityOf);
  const room = sizes.reduce((sum, own) => sum + own, 0);
  const areSingle = row.length >= LEAST_BOXES && sizes.every((own) => own === 1);
  // Wider boxes could be fields of their own, so the text must fill them exactly.
  if (boxes.length < 2 || !(areSingle || (room === code.length && sizes.every((own) => own > 1)))) return undefined;
  const pieces = sizes.map((own) => code.splice(0, own).join("")).filter(Boolean);
  return { boxes, pieces };
}

/** The inputs beside one, with no word between them. */
function rowOf(first: Element): HTMLInputElement[] {
  let row: Element[] = [first];
  for (const outer of lineage(first, MAX_LEVELS).slice(1)) {
    const inputs = descendants(outer).filter((part) => TEXT.test(inputType(part)) && rectOf(part).width > 8);
    const isAlike = (input: Element): boolean =>
      onSameRow(rectOf(input), rectOf(first)) && capacityOf(input as HTMLInputElement) > 0;
    if (!inputs.every(isAlike)) break;
    const hasWords = /\p{L}/u.test(textIn(outer));
    // A label may stand before boxes for one character each.
    if (hasWords && (row.length > 1 || inputs.some((input) => capacityOf(input as HTMLInputElement) > 1))) break;
    row = inputs;
  }
  return row as HTMLInputElement[];
}
