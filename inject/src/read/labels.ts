// Which <label> belongs to which control. The element's own `labels` walks the whole
// document on each use, so one index per root is kept for the length of a pass.

import { attribute, rootOf } from "../page/tree";

const LABELABLE = "button,input:not([type=hidden]),meter,output,progress,select,textarea";
const FIELD =
  "input,select,textarea,[aria-haspopup],[role=combobox],[role=listbox],[role=slider],[role=spinbutton]," +
  "[role=textbox],[role=radiogroup],[role=group]";

let indexes = new WeakMap<Node, Map<Element, Element[]>>();
let referredIds = new WeakMap<Node, Set<string>>();

export function forgetLabels(): void {
  indexes = new WeakMap();
  referredIds = new WeakMap();
}

export function controlOf(label: Element): Element | null {
  if (!label.hasAttribute("for")) return label.querySelector(LABELABLE);
  const control = rootOf(label).getElementById(attribute(label, "for"));
  const isLabelable = control?.matches(`${LABELABLE},[role=combobox]`) || control?.localName.includes("-");
  return isLabelable ? control : null;
}

export function labelsOf(control: Element): Element[] {
  const root = rootOf(control);
  let index = indexes.get(root);
  if (!index) {
    index = new Map();
    for (const label of root.querySelectorAll("label")) {
      const owner = controlOf(label);
      if (owner) index.set(owner, [...(index.get(owner) ?? []), label]);
    }
    indexes.set(root, index);
  }
  return index.get(control) ?? [];
}

/** Whether a field, or a group of them, takes its name from an element. */
export function namesAField(element: Element): boolean {
  if (!element.id) return false;
  const root = rootOf(element);
  let ids = referredIds.get(root);
  if (!ids) {
    const fields = [...root.querySelectorAll("[aria-labelledby]")].filter((field) => field.matches(FIELD));
    const idsOf = (field: Element): string[] => attribute(field, "aria-labelledby").split(/\s+/);
    ids = new Set(fields.flatMap((field) => idsOf(field).filter((id) => id !== field.id)));
    referredIds.set(root, ids);
  }
  return ids.has(element.id);
}
