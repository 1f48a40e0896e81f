// Brings a slider to a value: a native one at once, and any other by its keys.

import { Refused } from "../act/refusal";
import { setWholeValue } from "../act/typing";
import { attribute, inputType } from "../page/tree";
import type { Field } from "./field";
import { focusOn, frame, type Procedure, press, settle, until } from "./steps";

const MAX_ROUNDS = 25;
const MAX_PRESSES = 200;
// Further than this many small steps, the large ones are tried.
const FAR = 40;
const MOVING_MS = 150;
const STEADY_MS = 100;
const EPSILON = 1e-9;

type Keys = [down: string, up: string];

const ARROWS: Keys[] = [
  ["ArrowLeft", "ArrowRight"],
  ["ArrowDown", "ArrowUp"],
];

function positionOf({ element }: Field): number {
  return Number(inputType(element) ? (element as HTMLInputElement).value : attribute(element, "aria-valuenow"));
}

export function* slide(field: Field, text: string): Procedure {
  const { element, id } = field;
  const [wanted, before] = [Number(text), positionOf(field)];
  if (inputType(element) === "range") {
    setWholeValue(field.entity, text);
    yield settle;
  } else {
    const [least, most] = ["min", "max"].map((end) => element.getAttribute(`aria-value${end}`) ?? undefined);
    if (!text.trim() || Number.isNaN(wanted) || wanted < Number(least) || wanted > Number(most)) {
      const range = least && most ? ` (${least} to ${most})` : "";
      throw new Refused("invalid_argument", `${id} takes a number within its range${range}.`);
    }
    yield* stepTo(field, wanted);
  }
  yield* field.blur();
  // A slider and its application can hand two values back and forth, so one look is not enough.
  const isOff = (): boolean => !field.isGone && Math.abs(positionOf(field) - wanted) >= EPSILON;
  if (!(yield* until(isOff, STEADY_MS))) return;
  const reached = positionOf(field);
  if (inputType(element) === "range") setWholeValue(field.entity, String(before));
  else yield* stepTo(field, before);
  yield settle;
  yield* field.blur();
  const how = reached === before ? "" : ` The nearest that it came was ${reached}.`;
  throw new Refused("not_editable", `${id} did not take ${text}, and is at ${positionOf(field)}.${how} Try drag.`);
}

function* stepTo(field: Field, wanted: number): Procedure {
  const distance = (): number => Math.abs(positionOf(field) - wanted);
  if (distance() < EPSILON) return;
  focusOn(field.element, field.id);
  for (const arrows of ARROWS) {
    const stride = yield* strideOf(field, arrows, wanted);
    if (stride === 0) continue;
    if (distance() > Math.abs(stride) * FAR) {
      const pages: Keys = ["PageDown", "PageUp"];
      yield* approach(field, pages, yield* strideOf(field, pages, wanted), wanted);
    }
    return yield* approach(field, arrows, stride, wanted);
  }
}

/** Presses a key, and waits for the slider to come to rest. Some show their value a moment late. */
function* nudge(field: Field, key: string, count: number): Procedure {
  const from = positionOf(field);
  yield press(key, field.element, count);
  yield* until(() => positionOf(field) !== from, MOVING_MS);
  for (let last = from, looks = 0; positionOf(field) !== last && looks < MAX_ROUNDS; looks++) {
    last = positionOf(field);
    yield frame;
    yield frame;
  }
}

/** Presses once towards the value, and returns how far the key for "up" goes. Some sliders run backwards. */
function* strideOf(field: Field, [down, up]: Keys, wanted: number): Procedure<number> {
  const from = positionOf(field);
  yield* nudge(field, wanted > from ? up : down, 1);
  return (positionOf(field) - from) * Math.sign(wanted - from);
}

function* approach(field: Field, [down, up]: Keys, firstStride: number, wanted: number): Procedure {
  let stride = firstStride;
  const visited = new Set<number>();
  for (
    let from = positionOf(field);
    stride !== 0 && !visited.has(from) && visited.size < MAX_ROUNDS;
    from = positionOf(field)
  ) {
    visited.add(from);
    const steps = Math.round((wanted - from) / stride);
    if (steps === 0) return;
    const count = Math.min(Math.abs(steps), MAX_PRESSES);
    yield* nudge(field, steps > 0 ? up : down, count);
    // Steps may be uneven, so the stride is learnt again.
    stride = (positionOf(field) - from) / (count * Math.sign(steps));
  }
}
