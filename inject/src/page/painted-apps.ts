// Applications that paint themselves on a canvas, and describe their controls only once they are asked to.

import { nextFrame } from "../act/waiting";

interface PaintedApp {
  /** The hidden button that a screen reader presses. */
  switchName: string;
  /** An element in whose shadow root older versions keep that button. */
  hostName: string;
  /** The elements that describe what is painted. Their own text is transparent. */
  descriptions: string;
}

const APPS: PaintedApp[] = [
  { switchName: "flt-semantics-placeholder", hostName: "flt-glass-pane", descriptions: "flt-semantics" },
];

const DESCRIBING_MS = 1000;

const pressed = new WeakSet<Element>();

/** Reports whether there was one to switch on. */
export function switchOnDescriptions(): boolean {
  const first = (name: string): Element | undefined => document.getElementsByTagName(name)[0];
  const buttons = APPS.map(
    (app) => first(app.switchName) ?? first(app.hostName)?.shadowRoot?.querySelector(app.switchName),
  );
  const button = buttons.find((one) => one && !pressed.has(one));
  if (!button) return false;
  pressed.add(button);
  // On a phone only a press at its very middle counts.
  const { x, y, width, height } = button.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2 };
  button.dispatchEvent(new MouseEvent("click", { ...at, bubbles: true, composed: true }));
  return true;
}

export async function untilDescribed(): Promise<void> {
  const deadline = performance.now() + DESCRIBING_MS;
  const isDescribed = (app: PaintedApp): boolean =>
    [document, document.querySelector(app.hostName)?.shadowRoot].some((root) => root?.querySelector(app.descriptions));
  while (!APPS.some(isDescribed) && performance.now() < deadline) await nextFrame();
}

export function describesPainting(element: Element): boolean {
  return APPS.some((app) => element.closest(app.descriptions) !== null);
}
