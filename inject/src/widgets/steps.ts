// A procedure sets one field. It looks at the page, and yields each piece of real input for the server to send.

import type { Spot } from "../act/held";
import { Refused } from "../act/refusal";
import { hasFocus } from "../act/typing";
import { fieldValue } from "../page/layout";

export interface Step {
  /** See wire.Step. `frame` only lets the page draw. */
  do: "click" | "doubleclick" | "hover" | "keys" | "insert" | "press" | "enter" | "type" | "settle" | "frame";
  spot?: Spot;
  text?: string;
  count?: number;
  /** Keys are stopped once the focus is outside this. */
  within?: Element;
}

export type Procedure<Result = void> = Generator<Step, Result, void>;

/** Thrown into a procedure when the server could not take its step. The server keeps the reason. */
export class StepFailed extends Error {}

export class NoSuchOption extends Error {
  /** What else the agent should know. */
  remark = "";

  constructor(
    readonly wanted: string,
    readonly offered: string[],
  ) {
    super(wanted);
  }
}

export const settle: Step = { do: "settle" };
export const frame: Step = { do: "frame" };

export function click(element: Element, name: string, accepts?: Spot["accepts"]): Step {
  return { do: "click", spot: { element, name, accepts } };
}

export function press(key: string, within?: Element, count = 1): Step {
  return { do: "press", text: key, within, count };
}

export function focusOn(element: Element, name: string): void {
  if (!hasFocus(element)) (element as HTMLElement).focus();
  if (!hasFocus(element))
    throw new Refused("not_editable", `${name} would not take the focus. Click it and see what opens.`);
}

/** Types over a field's text. It is never empty meanwhile, since many lists drop their value then. */
export function* overtype(element: Element, name: string, text: string, how: "keys" | "insert" = "keys"): Procedure {
  if (!hasFocus(element)) {
    focusOn(element, name);
    // A field may change its text or its selection as it gets the focus.
    yield settle;
  }
  if (element.matches("input,textarea")) (element as HTMLInputElement).select();
  else getSelection()?.selectAllChildren(element);
  if (text) yield { do: how, text, within: element };
  // In an empty field, Backspace would remove a chip.
  else if (fieldValue(element)) yield press("Backspace", element);
}

/** Waits for what settling cannot trace, such as a list that a script fades in. */
export function* until(holds: () => boolean, capMs: number): Procedure<boolean> {
  for (const deadline = performance.now() + capMs; !holds(); yield frame) {
    if (performance.now() > deadline) return false;
  }
  return true;
}

export function isRefusal(error: unknown): boolean {
  return error instanceof Refused || error instanceof StepFailed || error instanceof NoSuchOption;
}
