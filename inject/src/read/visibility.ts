// How an element looked when it was read, in forms that are cheap to compare later.

import * as layout from "../page/layout";
import { shadowOf } from "../page/tree";
import { generatedWords } from "./generated";

export function visibilityOf(element: Element, inSight = layout.inSight(element)): number {
  return Number(inSight) + (shadowOf(element) ? 2 : 0);
}

export function textSignature(element: Element): string {
  const { legible, struck, veil } = layout.textLookOf(element);
  return `${legible} ${struck} ${veil}`;
}

/** All about an element's own style that decides how it is read. */
export function styleSignature(element: Element): string {
  const look = layout.lookOf(element);
  const box = [look.inSight, look.flow, look.pointer, layout.isClippedAway(element, look)];
  return [...box, textSignature(element), generatedWords(element)].join();
}
