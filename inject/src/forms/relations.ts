// Which field enables, reveals, fills or must match which: from markup, and from what was seen to happen.
import { linesWithin } from "../model/lookup";
import type { Change, Model } from "../model/model";
import { attributeOf, type Entity, entitiesOf, isField, type Line } from "../model/parts";
import { words } from "../page/text";
import { attribute, referenced } from "../page/tree";
import { accessibleName } from "../read/names";

const MAX_REMEMBERED = 500;
const MAX_EFFECTS = 30;
// A field that repeats another comes soon after it.
const MAX_DISTANCE = 30;
const REPEATS = /^(confirm|confirmation|repeat|retype|re|enter|again|verify|your)$/;

function fieldsOf(lines: Line[]): Entity[] {
  return lines.flatMap(entitiesOf).filter(isField);
}

export class Relations {
  /** The id of the field that the current action works on. */
  actor: string | undefined;
  private readonly seen = new Map<string, Map<string, string>>();

  constructor(private readonly model: Model) {}

  observe({ added, removed }: Change): void {
    const { actor } = this;
    if (!actor || added.length === 0) return;
    const before = new Map(fieldsOf(removed).map((field) => [field.id, field]));
    const effects = this.seen.get(actor) ?? new Map<string, string>();
    // A field that went away itself took the agent to another step of the form.
    if (!this.model.ids.lookup(actor)?.entity) return;
    for (const field of fieldsOf(added)) {
      const effect = field.id === actor ? undefined : effectOn(before.get(field.id), field);
      if (effect && effects.size < MAX_EFFECTS && !effects.has(field.id)) effects.set(field.id, effect);
    }
    if (effects.size > 0 && this.seen.size < MAX_REMEMBERED) this.seen.set(actor, effects);
  }

  /** Names and values in turn. `members` is one field, or the buttons of a radio group. */
  of(members: Entity[], fields: Entity[]): string[] {
    const effects = new Map(
      members.flatMap((member) => [...this.declared(member, fields), ...(this.seen.get(member.id) ?? [])]),
    );
    const grouped = Map.groupBy(effects, ([, effect]) => effect);
    return [...grouped].flatMap(([effect, targets]) => [effect, targets.map(([target]) => target).join(" ")]);
  }

  private declared(field: Entity, fields: Entity[]): [string, string][] {
    const { element } = field;
    const twin = mustMatch(field, fields);
    const found: [string, string][] = twin ? [[twin.id, "matches"]] : [];
    // A tick box in a legend is how markup switches a fieldset on.
    const switched = element.closest("legend")?.parentElement;
    const controlled = field.role === "combobox" ? [] : referenced(element, "aria-controls");
    for (const box of [...controlled, ...(switched?.hasAttribute("disabled") ? [switched] : [])]) {
      const shown = fieldsOf(linesWithin(this.model, box)).filter((other) => other !== field);
      for (const other of shown) found.push([other.id, attributeOf(other, "enabled") ? "enables" : "controls"]);
      if (shown.length > 0) continue;
      for (const hidden of box.matches("input,select,textarea")
        ? [box]
        : box.querySelectorAll("input,select,textarea")) {
        found.push([`'${accessibleName(hidden, "textbox") || attribute(hidden, "name")}'`, "reveals"]);
      }
    }
    return found.slice(0, MAX_EFFECTS);
  }
}

function effectOn(was: Entity | undefined, is: Entity): string | undefined {
  if (!was) return "reveals";
  const changed = (name: string): boolean => attributeOf(was, name) !== attributeOf(is, name);
  if (changed("enabled")) return attributeOf(is, "enabled") ? "disables" : "enables";
  return changed("val") || changed("options") || (is.tag === "chk" && changed("checked")) ? "fills" : undefined;
}

function mustMatch(field: Entity, fields: Entity[]): Entity | undefined {
  if (field.tag !== "inp") return undefined;
  const isOther = (other: Entity): boolean => other !== field && other.tag === "inp";
  const rule = [...field.element.attributes].find(({ name }) => /(match|equal-?to(-other)?)$/.test(name))?.value;
  const named = rule?.replace(/^[#*.]+/, "");
  const isNamed = ({ element }: Entity): boolean => element.id === named || attribute(element, "name") === named;
  if (named) return fields.find((other) => isOther(other) && isNamed(other));
  const own = words(field.label);
  if (!/confirm|repeat|re-?type|re-?enter|again|verify/i.test(field.label)) return undefined;
  const rest = own.filter((word) => !REPEATS.test(word));
  const earlier = fields.slice(0, fields.indexOf(field)).slice(-MAX_DISTANCE).filter(isOther);
  return earlier.findLast((other) => rest.length > 0 && rest.every((word) => words(other.label).includes(word)));
}
