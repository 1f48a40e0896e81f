// Sets what is ticked, switched or pressed, and radio buttons.

import { Refused } from "../act/refusal";
import { radioGroupOf } from "../forms/groups";
import { allEntities } from "../model/lookup";
import type { Entity } from "../model/parts";
import { attribute, contains } from "../page/tree";
import { checkedOf } from "../read/states";
import type { Field } from "./field";
import { fold, looseMatch } from "./matching";
import { click, NoSuchOption, type Procedure, until } from "./steps";

const ON = /^(true|on|yes|checked|1)$/i;
const OFF = /^(false|off|no|unchecked|0|)$/i;
const TAKING_MS = 300;

export function toggleState(element: Element): string {
  return checkedOf(element) || attribute(element, "aria-pressed");
}

export function* toggle(field: Field, value: string): Procedure {
  if (!ON.test(value) && !OFF.test(value)) throw new Refused("invalid_argument", `${field.id} takes true or false.`);
  const wanted = String(ON.test(value));
  const state = (): string => toggleState(field.element) || "false";
  // A box that is partly ticked may go through the other state first.
  const clicks = state() === "mixed" ? 2 : 1;
  for (let done = 0; done < clicks && state() !== wanted; done++) yield click(field.element, field.id);
  // A box that takes itself off the page when ticked has done its work.
  if (yield* until(() => !field.element.isConnected || state() === wanted, TAKING_MS)) return;
  throw new Refused(
    "not_editable",
    `${field.id} was clicked, but did not change. Use get_field to see what it accepts.`,
  );
}

/** Returns the radio button that it chose. */
export function* chooseRadio(field: Field, value: string): Procedure<Element> {
  const radio = radioFor(field, value);
  const element = (): Element => (radio.element.isConnected ? radio.element : (field.find(radio.id) ?? radio.element));
  const isChosen = (): boolean => checkedOf(element()) === "true";
  if (!isChosen()) yield click(radio.element, radio.id);
  if (yield* until(() => !element().isConnected || isChosen(), TAKING_MS)) return element();
  throw new Refused("not_editable", `${radio.id} was clicked, but is not chosen.`);
}

function radioFor({ entity, live, id }: Field, value: string): Entity {
  const all = allEntities(live.model);
  const inside = (other: Entity): boolean => other.tag === "rad" && contains(entity.element, other.element);
  const group = entity.tag === "rad" ? radioGroupOf(entity, all) : all.filter(inside);
  const named = group.map((radio) => ({ radio, text: radio.label, value: "" }));
  // "Yes" is first of all a label, and only then a word for true.
  const chosen =
    group.find((radio) => fold(radio.label) === fold(value)) ??
    (fold(value) === "true" && entity.tag === "rad" ? entity : undefined) ??
    group.find((radio) => radio.element.getAttribute("value") === value) ??
    looseMatch(named, value, id)?.radio;
  if (chosen) return chosen;
  throw new NoSuchOption(
    value,
    group.map((radio) => radio.label),
  );
}
