// What a page puts up to tell a person that it is working: a busy mark, a spinner, or a line such as "Saving…".

import { type Line, textOf } from "../model/parts";
import { looksBusy, mayHoldBusyLine } from "../page/text";

// Chrome answers each of these many times sooner than a list of them.
const MARKS = ["[aria-busy=true]", "[role=progressbar]", "progress", ".spinner", ".loader"];
const HAS_VALUE = ":is([role=progressbar][aria-valuenow],progress[value]):not([aria-busy=true],.spinner,.loader)";
const TURNING = /rotate|translate|strokeDash|backgroundPosition/;
// A placeholder that pulses is at least this wide. A caret or a status dot is not.
const MIN_PLACEHOLDER_WIDTH = 40;
const MAX_NOTICE = 40;
const MIN_FULL_LINES = 10;
const NAMING = ["alt", "aria-label", "title", "value"];

/** The elements in view that are marked as busy, or that move without end as a spinner does. */
export function busyElements(roots: Iterable<Document | ShadowRoot>): Element[] {
  const found: Element[] = [];
  for (const root of roots) {
    for (const mark of MARKS) found.push(...[...root.querySelectorAll(mark)].filter((one) => !one.matches(HAS_VALUE)));
    for (const animation of root.getAnimations()) {
      const effect = animation.effect as KeyframeEffect | null;
      if (animation.playState === "running" && effect?.target && spins(effect, effect.target))
        found.push(effect.target);
    }
  }
  return found.filter(isInView);
}

function spins(effect: KeyframeEffect, target: Element): boolean {
  if (effect.getComputedTiming().endTime !== Number.POSITIVE_INFINITY || (target.textContent ?? "").trim().length > 2) {
    return false;
  }
  const frames = JSON.stringify(effect.getKeyframes());
  return TURNING.test(frames) || (frames.includes("opacity") && target.clientWidth >= MIN_PLACEHOLDER_WIDTH);
}

function isInView(element: Element): boolean {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  return box.bottom >= 0 && box.right >= 0 && box.top < innerHeight && box.left < innerWidth;
}

/** Whether a line reads as a notice of work in progress. On a control, an ellipsis only promises a dialog. */
export function readsAsBusy(line: Line): boolean {
  const text = textOf(line);
  const isNotice = line.parts.length > 0 || !!line.head?.attrs.includes("enabled");
  return looksBusy(text) || (isNotice && text.length <= MAX_NOTICE && /(…|\.\.\.)$/.test(text));
}

/** Whether the document is well filled, and none of its texts could be a notice. It takes no reading of the model. */
export function showsNoWordOfWaiting(): boolean {
  const text = document.querySelector("button,input") ? (document.body?.innerText ?? "") : "";
  if (text.split(/\n+/, MIN_FULL_LINES).length < MIN_FULL_LINES || mayHoldBusyLine(text)) return false;
  const names = NAMING.flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)),
  );
  return !names.some((name) => looksBusy(name ?? ""));
}
