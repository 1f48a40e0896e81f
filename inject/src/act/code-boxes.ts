// A code that is spread over a row of small boxes.

import { inputType } from "../page/tree";
import { descendants, lineage, onSameRow, rectOf, textIn } from "../widgets/on-screen";

const LEAST_BOXES = 3;
const MAX_BOX_LENGTH = 6;
const MAX_LEVELS = 5;
const TEXT = /^(text|tel|number|password)$/;

export interface CodeBoxes {
  boxes: HTMLInputElement[];
  /** The text for each. */
  pieces: string[];
}

/** Whether a box could be for one character. Many set no limit, or one that lets a whole code be pasted. */
function isSmall(box: Element): boolean {
  const { width, height } = rectOf(box);
  return width > 8 && width <= height * 2;
}

/** The boxes from this one on, if the text is too long for it and may be meant for them. */
export function codeBoxesFrom(first: HTMLInputElement, text: string): CodeBoxes | undefined {
  const isLimited = first.maxLength > 0 && first.maxLength <= MAX_BOX_LENGTH;
  if (!TEXT.test(inputType(first)) || !(isLimited || isSmall(first))) return undefined;
  const row = rowOf(first);
  const boxes = row.slice(row.indexOf(first));
  const code = [...text.replace(/[\s-]/g, "")];
  if (boxes.length < 2 || code.length < 2) return undefined;
  const areSingle = row.length >= LEAST_BOXES && boxes.slice(1).every((box) => box.maxLength === 1);
  const maySingle = row.length > LEAST_BOXES && boxes.every((box) => isSmall(box) && box.value.length <= 1);
  if (areSingle || (maySingle && text.length === boxes.length && code.length === boxes.length)) {
    return { boxes, pieces: code.slice(0, boxes.length) };
  }
  // Wider boxes could be fields of their own, so the text must fill them exactly.
  const room = boxes.reduce((sum, box) => sum + box.maxLength, 0);
  if (room !== code.length || boxes.some((box) => box.maxLength < 2)) return undefined;
  return { boxes, pieces: boxes.map((box) => code.splice(0, box.maxLength).join("")) };
}

/** The inputs beside one, with no word between them. */
function rowOf(first: Element): HTMLInputElement[] {
  let row: Element[] = [first];
  for (const outer of lineage(first, MAX_LEVELS).slice(1)) {
    const inputs = descendants(outer).filter((part) => TEXT.test(inputType(part)) && rectOf(part).width > 8);
    if (!inputs.every((input) => onSameRow(rectOf(input), rectOf(first)))) break;
    // A label may stand before boxes for one character each.
    const areSingle = inputs.every((input) => isSmall(input) || input.getAttribute("maxlength") === "1");
    if (/\p{L}/u.test(textIn(outer)) && (row.length > 1 || !areSingle)) break;
    row = inputs;
  }
  return row as HTMLInputElement[];
}
