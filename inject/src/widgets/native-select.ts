// Picks options of a native select.

import { Refused } from "../act/refusal";
import { announceChange } from "../act/typing";
import { chosenOptions } from "../page/layout";
import { optionText } from "../read/names";
import { isOffered } from "../read/options";
import { isDisabled } from "../read/states";
import type { Field } from "./field";
import { exactMatch, looseMatch, type Named } from "./matching";
import { splitPath } from "./paths";
import { NoSuchOption, type Procedure, settle } from "./steps";

interface NativeOption extends Named {
  element: HTMLOptionElement;
}

export function* chooseNative(field: Field, values: string[], index?: number): Procedure {
  const { id } = field;
  const select = field.element as HTMLSelectElement;
  if (values.length > 1 && !select.multiple)
    throw new Refused("invalid_argument", `${id} takes one value, not several.`);
  const options = [...select.options].map((element) => ({ element, text: optionText(element), value: element.value }));
  // A page that filters its options hides the others, which may have the same names.
  const offered = options.filter(({ element }) => element.selected || isOffered(element));
  const find = (wanted: string, found: NativeOption | undefined): NativeOption => {
    if (!found) throw new NoSuchOption(wanted, offered.map((option) => option.text).filter(Boolean));
    if (!isDisabled(found.element) && offered.includes(found)) return found;
    const why = isDisabled(found.element) ? "disabled" : "hidden";
    throw new Refused("disabled", `The option "${found.text}" of ${id} is ${why}. Choose another.`);
  };
  const chosen =
    index === undefined
      ? values.map((value) => find(value, match(field, offered, value) ?? match(field, options, value)))
      : [find(`number ${index}`, options[index])];
  select.focus({ preventScroll: true });
  for (const option of options) option.element.selected = chosen.includes(option);
  announceChange(select);
  yield settle;
  yield* field.blur();
  if (field.isGone) return;
  const held = chosenOptions(field.element).map(optionText);
  if (chosen.every((option) => held.includes(option.text))) return;
  // A select that serves as a menu does its work, and goes back to a first option that has no value.
  const isMenu =
    (field.element as HTMLSelectElement).selectedIndex === 0 && !(field.element as HTMLSelectElement).value;
  const outcome = `The page was given "${chosen[0]?.text}", and set ${id} back to "${held.join("|")}".`;
  throw new Refused("not_editable", `${outcome}${isMenu ? " It may have acted on it: take a snapshot." : ""}`);
}

function match(field: Field, options: NativeOption[], value: string): NativeOption | undefined {
  const exact = exactMatch(options, value, field.id);
  if (exact) return exact;
  const [group, name] = splitPath(value);
  const inGroup = options.filter(({ element }) => element.closest("optgroup")?.label === group);
  if (name && inGroup.length > 0) return exactMatch(inGroup, name, field.id);
  const near = looseMatch(options, value, field.id);
  if (near) field.notes.push(`"${near.text}" was chosen for "${value}".`);
  return near;
}
