// Which fields belong together, and which button sends them.
import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import { type Entity, isField } from "../model/parts";
import { attribute, closest, flatParent, inputType } from "../page/tree";

const SENDS =
  /\b(submit|save|send|continue|next|sign|log ?in|register|create|pay|order|confirm|apply|search|update|add|done|finish|go|ok)\b/i;
const RETREATS = /\b(cancel|back|previous|reset|clear|delete|remove|close)\b/i;

export interface Group {
  element: Element;
  fields: Entity[];
  buttons: Entity[];
}

export function formOf(element: Element): Element | null {
  const owner = (element as HTMLInputElement).form;
  return owner ?? closest(element, (outer) => outer.matches("form,[role=form],[role=search]"));
}

export function isSubmitButton(element: Element): boolean {
  const { type, form } = element as HTMLInputElement;
  return element.matches("button,input") && (type === "submit" || type === "image") && form !== null;
}

export function findGroups(model: Model): Group[] {
  const entities = allEntities(model);
  const buttons = entities.filter((entity) => entity.tag === "btn");
  const sending = ancestorsOf(buttons.filter((button) => sends(button) && !formOf(button.element)));
  const groups = new Map<Element, Group>();
  for (const field of entities.filter(isField)) {
    const bounds = (outer: Element): boolean => sending.has(outer) || outer.matches("dialog,[role=dialog],main,body");
    const element = formOf(field.element) ?? closest(field.element, bounds) ?? document.documentElement;
    const group = groups.get(element) ?? { element, fields: [], buttons: [] };
    groups.set(element, group);
    group.fields.push(field);
  }
  for (const button of buttons) {
    const element = formOf(button.element) ?? closest(button.element, (outer) => groups.has(outer));
    if (element) groups.get(element)?.buttons.push(button);
  }
  return [...groups.values()];
}

function ancestorsOf(entities: Entity[]): Set<Element> {
  const all = new Set<Element>();
  for (const { element } of entities) {
    for (let outer = flatParent(element); outer && !all.has(outer); outer = flatParent(outer)) all.add(outer);
  }
  return all;
}

function sends(button: Entity): boolean {
  return SENDS.test(button.label) && !RETREATS.test(button.label);
}

/** The default button, as for Enter in a field. Where the markup names none and several could be meant, it is undefined. */
export function submitButtonOf({ buttons }: Group): Entity | undefined {
  const forward = buttons.filter((button) => !RETREATS.test(button.label));
  const native = forward.filter((button) => isSubmitButton(button.element));
  const declared = native.find((button) => attribute(button.element, "type") !== "");
  const worded = forward.filter(sends);
  const only = (among: Entity[]): Entity | undefined => (among.length === 1 ? among[0] : undefined);
  // A form that confirms a deletion has no other button to send it.
  if (forward.length === 0) return only(buttons.filter((button) => isSubmitButton(button.element)));
  return declared ?? only(native) ?? native.find(sends) ?? only(worded);
}

function radioKey({ element }: Entity): unknown {
  const name = inputType(element) && attribute(element, "name");
  return name || closest(element, (outer) => outer.matches("[role=radiogroup],fieldset")) || element;
}

/** The radio buttons of which only one can be chosen. */
export function radioGroupOf(radio: Entity, among: Entity[]): Entity[] {
  const key = radioKey(radio);
  const form = formOf(radio.element);
  return among.filter((other) => other.tag === "rad" && radioKey(other) === key && formOf(other.element) === form);
}

/** One form's fields, each alone but for the radio buttons of a group. */
export function withRadiosGrouped(fields: Entity[]): Entity[][] {
  return [...Map.groupBy(fields, (field) => (field.tag === "rad" ? radioKey(field) : field)).values()];
}
