// The elements that the rules of an audit look at, gathered once.

import { isClippedAway, isOffScreen, lookOf } from "../page/layout";
import { attribute, flatChildren, isElement, overlays } from "../page/tree";
import { controlTag, roleOf } from "../read/roles";
import { isDisabled } from "../read/states";

const MAX_ELEMENTS = 50_000;

export interface Surveyed {
  element: Element;
  role: string;
  /** It is a control that is not disabled. */
  operable: boolean;
  /** It is not under aria-hidden, so a screen reader has it. */
  announced: boolean;
  /** It is neither transparent, nor clipped away, nor off the screen. */
  drawn: boolean;
}

export interface Fault {
  rule: string;
  element: Element;
  text?: string;
  other?: Element;
}

/** What is rendered and not inert, in document order, and whether there was more than the limit. */
export function survey(): { all: Surveyed[]; cut: boolean } {
  const all: Surveyed[] = [];
  const pending = document.body ? [{ element: document.body as Element, announced: true, drawn: true }] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (all.length === MAX_ELEMENTS) return { all, cut: true };
    const { element } = next;
    const look = lookOf(element);
    if (look.flow === "none" || overlays.has(element) || element.hasAttribute("inert")) continue;
    const isAway = element !== document.body && (isClippedAway(element, look) || isOffScreen(element, look, true));
    const drawn = next.drawn && !look.transparent && !isAway;
    const announced = next.announced && attribute(element, "aria-hidden") !== "true";
    const role = roleOf(element);
    const operable = !!controlTag(element, role) && !/^(progressbar|meter)$/.test(role) && !isDisabled(element);
    if (look.visible) all.push({ element, role, operable, announced, drawn });
    for (const child of flatChildren(element).filter(isElement).reverse()) {
      pending.push({ element: child, announced, drawn });
    }
  }
  return { all, cut: false };
}
