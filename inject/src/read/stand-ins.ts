// Inputs that are hidden, and are worked through something that the page draws for them.

import { inSight, isClippedAway, lookOf, smallerThan } from "../page/layout";
import { attribute, flatParent, inputType } from "../page/tree";
import { labelsOf } from "./labels";

const MAX_LEVELS = 4;

function isBehindLabel(element: Element): boolean {
  if (element.localName === "button") return /^(checkbox|radio|switch)$/.test(attribute(element, "role"));
  return /^(checkbox|radio|file)$/.test(inputType(element));
}

/** A slider's thumb, the box of a list or the cells of a code are drawn around the input that takes their keys. */
export function isInsideWidget(element: Element): boolean {
  const type = inputType(element);
  if (attribute(element, "autocomplete") === "one-time-code") return type !== "" && type !== "hidden";
  return type === "range" || (type !== "" && attribute(element, "role") === "combobox");
}

export function mayHaveStandIn(element: Element): boolean {
  return isBehindLabel(element) || isInsideWidget(element);
}

export function hasStandIn(input: Element): boolean {
  if (isBehindLabel(input)) return labelsOf(input).some((label) => inSight(label) && !isInClosedBox(label));
  const look = lookOf(input);
  return look.flow !== "none" && look.visible && attribute(input, "aria-hidden") !== "true" && !!standInOf(input);
}

/** The nearest box around an input that a person can see. */
export function standInOf(input: Element): Element | undefined {
  let box = flatParent(input);
  for (let up = 0; box && up < MAX_LEVELS; up++, box = flatParent(box)) {
    if (smallerThan(box, 4)) continue;
    // A larger box is a section that has been folded away.
    const isOwn = up === 0 || smallerThan(box, 80);
    return isOwn && inSight(box) && !isInClosedBox(box) ? box : undefined;
  }
  return undefined;
}

function isInClosedBox(element: Element): boolean {
  for (let box: Element | null = element; box && box.localName !== "body"; box = box.parentElement) {
    if (isClippedAway(box, lookOf(box))) return true;
  }
  return false;
}
