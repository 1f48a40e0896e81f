// How a test would find an element: by role and name, within the row or card that tells it from its like.

import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import type { Entity } from "../model/parts";
import { isRecord } from "../model/subject";
import { cssSelector } from "../page/selector";
import { hasLetters, squeeze } from "../page/text";
import { attribute, contains, flatParent, inputType, TEXT_NODE } from "../page/tree";
import type { RoleLocator, Scope } from "../protocol";
import { labelsOf } from "../read/labels";
import { accessibleName } from "../read/names";
import { roleOf, takesText } from "../read/roles";
import { withoutSecrets } from "../read/secrets";

const MAX_NAME = 120;
const MAX_LEVELS = 12;
const SCOPE_ROLES = /^(row|listitem|article|dialog|alertdialog|group|navigation|main|tabpanel|menu|treeitem)$/;

const isQuotable = (text: string): boolean => !!text && text.length <= MAX_NAME && withoutSecrets(text) === text;

/** The role as the standard has it, where the state takes liberties. */
function standardRole(element: Element): string {
  if (element.hasAttribute("role")) return attribute(element, "role").split(" ", 1)[0] ?? "";
  if (element.matches("summary,[contenteditable],video,audio")) return "";
  if (element instanceof HTMLSelectElement && (element.multiple || element.size > 1)) return "listbox";
  if (element.matches("input[list]")) return "combobox";
  return inputType(element) === "file" ? "button" : roleOf(element);
}

function kindOf({ element, tag }: Entity): string {
  if (element.localName === "select") return "select";
  if (inputType(element) === "file") return "file";
  if (takesText(element) && roleOf(element) === "combobox") return "autocomplete";
  if (takesText(element)) return ((element as HTMLInputElement).value ?? element.textContent) ? "filled" : "text";
  return { chk: "checkbox", rad: "radio", sel: "list" }[tag] ?? "";
}

/** The texts of the elements in a box that hold nothing else, those with letters first. */
function textsIn(box: Element, except: Element): string[] {
  const leaves = [...box.querySelectorAll("*")].filter((one) => !one.firstElementChild && !except.contains(one));
  const own = [...box.childNodes].map((node) => (node.nodeType === TEXT_NODE ? squeeze(node.nodeValue ?? "") : ""));
  const shown = leaves.filter((leaf) => leaf.checkVisibility() && !leaf.closest("button,select,textarea"));
  const texts = [...own, ...shown.map((leaf) => squeeze(leaf.textContent ?? ""))].filter(isQuotable);
  return [...texts.filter(hasLetters), ...texts.filter((text) => !hasLetters(text))];
}

/** A scope that holds the element and none of its twins, by the way that such filters match. */
function scopeOf(box: Element, element: Element, twins: Element[], model: Model): Scope | undefined {
  const role = SCOPE_ROLES.test(roleOf(box)) ? roleOf(box) : "";
  const named = [...box.classList].find((name) => /^[a-z][a-z_-]*$/i.test(name));
  const css = box.localName + (named ? `.${named}` : "");
  if (!role && !named && /^(div|span)$/.test(css)) return undefined;
  const like = model
    .query(role ? `${box.localName},[role=${role}]` : css)
    .filter((one) => !role || roleOf(one) === role);
  const rivals = like.filter((one) => one !== box && !box.contains(one));
  const others = rivals.filter((one) => !one.contains(box) || twins.some((twin) => contains(one, twin)));
  const found = role ? { role } : { css };
  if (others.length === 0 && twins.length > 0) return found;
  const texts = textsIn(box, element);
  const contents = others.map((other) => squeeze(other.textContent ?? "").toLowerCase());
  const text = texts.find((one) => !contents.some((content) => content.includes(one.toLowerCase())));
  if (text) return { ...found, text };
  const wholes = new Set(others.flatMap((other) => textsIn(other, element)));
  const whole = texts.find((one) => !wholes.has(one));
  return whole ? { ...found, text: whole, exact: true } : undefined;
}

export function roleLocatorOf(entity: Entity, model: Model): RoleLocator {
  const { element, line } = entity;
  const kind = kindOf(entity);
  const label = element.checkVisibility({ visibilityProperty: true }) ? undefined : labelsOf(element)[0];
  // Only its label can be clicked.
  if (label && kind !== "file") return { kind, css: cssSelector(label) };
  const role = standardRole(element);
  const nameOf = (one: Element): string => (role ? accessibleName(one, role) : squeeze(one.textContent ?? ""));
  const name = nameOf(element);
  if (!role && (kind || !isQuotable(name))) return { kind, css: cssSelector(element) };
  const found = { kind, role, name: isQuotable(name) ? name : "" };
  const like = allEntities(model)
    .map((other) => other.element)
    .filter((one) => standardRole(one) === role && (!found.name || nameOf(one) === name));
  const twins = like.filter((one) => one !== element);
  const row = line && isRecord(line) && line.head !== entity && !line.inFlatGrid ? line.block.element : undefined;
  if (twins.length === 0 && !row) return found;
  let box = row ?? flatParent(element);
  for (let level = 0; box && level < MAX_LEVELS; level++, box = flatParent(box)) {
    const around = box;
    if (twins.some((twin) => contains(around, twin))) break;
    const scope = scopeOf(box, element, twins, model);
    if (scope) return { ...found, scope };
  }
  return twins.length === 0 ? found : { kind, css: cssSelector(element) };
}
