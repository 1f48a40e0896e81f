// Controls that are hard to hit: too small for WCAG 2.5.8, or lying on each other.

import { type Bounds, intersect } from "../model/viewport";
import { lookOf, takesPointer } from "../page/layout";
import { hasWords } from "../page/text";
import { closest, contains, flatChildren, flatParent, isElement, TEXT_NODE } from "../page/tree";
import { labelsOf } from "../read/labels";
import { CONTROL_SELECTOR, takesText } from "../read/roles";
import { clippersOf } from "../styling/clipping";
import type { Fault, Surveyed } from "./survey";

const LEAST_SIZE = 24;
const LEAST_OVERLAP = 0.15;
const BAND = 100;
const MAX_IN_BAND = 1000;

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

function hasProse(element: Element): boolean {
  const isProse = (child: Node): boolean =>
    isElement(child)
      ? !child.matches(CONTROL_SELECTOR) && lookOf(child).flow === "inline" && hasProse(child)
      : child.nodeType === TEXT_NODE && hasWords(child.nodeValue ?? "");
  return flatChildren(element).some(isProse);
}

/** The guideline exempts a link in a sentence. */
function isInSentence(element: Element, known: Map<Element, boolean>): boolean {
  const block = closest(flatParent(element), (one) => getComputedStyle(one).display !== "inline");
  if (!block || !getComputedStyle(element).display.startsWith("inline")) return false;
  if (!known.has(block)) known.set(block, hasProse(block));
  return known.get(block) === true;
}

/** The bands of the page that a box comes near, by which its neighbours are found. */
function bandsOf({ top, bottom }: Bounds): number[] {
  const [first, last] = [Math.floor((top - LEAST_SIZE) / BAND), Math.floor((bottom + LEAST_SIZE) / BAND)];
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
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
  if (share <= LEAST_OVERLAP) return false;
  // A button in a field, or on a card that is a link, is by design.
  const isInset = share > 0.95 && (takesText(larger.element) || area(larger.box) > 6 * area(smaller.box));
  const areLines = [a, b].every(({ element }) => getComputedStyle(element).display === "inline");
  return (!areLines || share > 0.5) && !isInset;
}

export function* targetFaults(all: Surveyed[]): Generator<Fault> {
  const targets = all.flatMap(({ element, operable, drawn }) => (operable && drawn && targetOf(element)) || []);
  const [bands, sentences, earlier] = [new Map<number, Target[]>(), new Map<Element, boolean>(), new Set<Target>()];
  for (const target of targets) {
    for (const band of bandsOf(target.box)) bands.set(band, [...(bands.get(band) ?? []).slice(-MAX_IN_BAND), target]);
  }
  for (const target of targets) {
    const { element, box } = target;
    const near = bandsOf(box).flatMap((band) => bands.get(band) ?? []);
    const isApart = (other: Target): boolean =>
      other.layer === target.layer && !contains(element, other.element) && !contains(other.element, element);
    const under = near.find((other) => earlier.has(other) && overlap(target, other) && isApart(other));
    earlier.add(target);
    if (under) yield { rule: "overlap", element, other: under.element };
    if (!target.small || isInSentence(element, sentences)) continue;
    if (near.some((other) => crowds(target, other) && isApart(other))) {
      yield { rule: "target-size", element, text: `${Math.round(width(box))}x${Math.round(height(box))}` };
    }
  }
}
