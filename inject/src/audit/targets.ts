// Controls that are hard to hit: too small for WCAG 2.5.8, or lying on each other.

import { type Bounds, intersect } from "../model/viewport";
import { takesPointer } from "../page/layout";
import { hasWords } from "../page/text";
import { closest, contains, flatParent } from "../page/tree";
import { labelsOf } from "../read/labels";
import { takesText } from "../read/roles";
import { clippersOf } from "../styling/clipping";
import type { Fault, Surveyed } from "./survey";

const LEAST_SIZE = 24;
const LEAST_OVERLAP = 0.15;
const MAX_TARGETS = 5000;

interface Target {
  element: Element;
  box: Bounds;
  small: boolean;
  /** What floats over the page is meant to cover it. */
  layer: Element | null;
}

const width = (box: Bounds): number => Math.max(0, box.right - box.left);
const height = (box: Bounds): number => Math.max(0, box.bottom - box.top);
const area = (box: Bounds): number => width(box) * height(box);

function floats(element: Element): boolean {
  const isPopup = element.matches("dialog,:popover-open,[role=dialog],[role=menu],[role=listbox],[role=tooltip]");
  return isPopup || /fixed|sticky/.test(getComputedStyle(element).position);
}

function isInSentence(element: Element): boolean {
  if (!getComputedStyle(element).display.startsWith("inline")) return false;
  const block = closest(flatParent(element), (one) => getComputedStyle(one).display !== "inline");
  const linked = [...(block?.querySelectorAll("a,button") ?? [])].map((control) => control.textContent ?? "");
  return hasWords(linked.reduce((rest, text) => rest.replace(text, ""), block?.textContent ?? ""));
}

function targetOf(element: Element): Target | undefined {
  const boxes = [...element.getClientRects()];
  const inner = element.firstElementChild?.getBoundingClientRect();
  // An inline link is as large as the picture in it, and a wrapped one has a box on each line.
  const own: Bounds | undefined = inner && boxes[0] && area(inner) > area(boxes[0]) ? inner : boxes[0];
  if (!own || !takesPointer(element)) return undefined;
  const box = [...clippersOf(element)].reduce((seen, by) => intersect(seen, by.getBoundingClientRect()), own);
  const isSmall = (one: Bounds): boolean => Math.round(Math.min(width(one), height(one))) < LEAST_SIZE;
  const small = isSmall(own) && labelsOf(element).every((label) => isSmall(label.getBoundingClientRect()));
  return area(box) > 0 ? { element, box, small, layer: closest(element, floats) } : undefined;
}

/** Whether the circle around a small target meets a neighbour, or the circle of a small one. */
function crowds({ box }: Target, neighbour: Target): boolean {
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const { left, right, top, bottom } = neighbour.box;
  const toEdge = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  const toCentre = Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y);
  return toEdge < LEAST_SIZE / 2 - 0.05 || (neighbour.small && toCentre < LEAST_SIZE - 0.05);
}

function overlap(a: Target, b: Target): boolean {
  const [smaller, larger] = area(a.box) < area(b.box) ? [a, b] : [b, a];
  const share = area(intersect(a.box, b.box)) / area(smaller.box);
  // A button in a field, or on a card that is a link, is by design.
  const isInset = share > 0.95 && (takesText(larger.element) || area(larger.box) > 6 * area(smaller.box));
  const areLines = [a, b].every(({ element }) => getComputedStyle(element).display === "inline");
  return share > (areLines ? 0.5 : LEAST_OVERLAP) && !isInset;
}

export function* targetFaults(all: Surveyed[]): Generator<Fault> {
  const controls = all.filter(({ operable, drawn }) => operable && drawn).slice(0, MAX_TARGETS);
  const targets = controls.flatMap(({ element }) => targetOf(element) ?? []);
  for (const [index, target] of targets.entries()) {
    const { element, box } = target;
    const isNear = (other: Target): boolean =>
      other.box.top < box.bottom + LEAST_SIZE &&
      other.box.bottom > box.top - LEAST_SIZE &&
      other.layer === target.layer &&
      !contains(element, other.element) &&
      !contains(other.element, element);
    const under = targets.find((other, at) => at < index && isNear(other) && overlap(target, other));
    if (under) yield { rule: "overlap", element, other: under.element };
    if (target.small && targets.some((other) => isNear(other) && crowds(target, other)) && !isInSentence(element)) {
      yield { rule: "target-size", element, text: `${Math.round(width(box))}x${Math.round(height(box))}` };
    }
  }
}
