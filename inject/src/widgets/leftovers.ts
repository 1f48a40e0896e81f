// Old values that a field of several still shows, though they were not asked for.

import type { Field } from "./field";
import { fold } from "./matching";
import { piecesIn } from "./on-screen";
import { click, type Procedure, press, settle } from "./steps";

export interface Leftover {
  text: string;
  /** The chip that it is drawn as. Undefined if it is one of a list in a single text. */
  chip?: Element;
}

/** `isWanted` knows the values that were chosen, and `isOption` any that the list has offered. */
export function leftoversIn(
  field: Field,
  before: string[],
  isWanted: (text: string) => boolean,
  isOption: (text: string) => boolean,
): Leftover[] {
  const pieces = piecesIn(field.box);
  const chosen = pieces.filter((piece) => isWanted(piece.text));
  const isDrawnAsValue = (element: Element): boolean =>
    element.className !== "" && chosen.some((piece) => piece.element.className === element.className);
  // In a field of one value, a new text takes the old one's place.
  const hasGrown = chosen.length > 1 || field.shown().length > before.length;
  const chips = pieces.filter(
    ({ text, element }) => before.includes(text) && !isWanted(text) && isDrawnAsValue(element),
  );
  const old = new Set(before.flatMap(listed).map(fold));
  const inLists = field.shown().filter(isWanted).flatMap(listed);
  const texts = inLists.filter((text) => old.has(fold(text)) && !isWanted(text) && isOption(text));
  return [
    ...(hasGrown ? chips : []).map(({ text, element }) => ({ text, chip: element })),
    ...texts.map((text) => ({ text })),
  ];
}

function listed(text: string): string[] {
  return text.split(/\s*[,;]\s+/);
}

/** A chip that has no button is marked by a click, and deleted by a key. */
export function* deleteChip(field: Field, { text, chip }: Leftover): Procedure {
  if (!chip?.isConnected || field.typed) return;
  const unmarked = chip.outerHTML;
  yield click(chip, `The chip "${text}" of ${field.id}`);
  yield settle;
  // Unless the chip is marked, the key would delete the last one.
  if (chip.isConnected && chip.outerHTML !== unmarked) yield press("Backspace");
}
