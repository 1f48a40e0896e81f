// A path such as "Europe > France > Nice" through a cascade, a tree or nested menus.

import { Refused } from "../act/refusal";
import { attribute, contains } from "../page/tree";
import { trails } from "./box";
import type { OptionList } from "./list";
import { exactMatch, looseMatch } from "./matching";
import { iconsIn, onSameRow, rectOf } from "./on-screen";
import { clickOption, isOff, type Option } from "./options";
import { click, NoSuchOption, type Procedure, press, until } from "./steps";

const OPENING_MS = 500;

export function splitPath(value: string): string[] {
  return value.split(/\s+[>›]\s+/);
}

/** Opens each branch of a path, and returns its last option. */
export function* followPath(list: OptionList, path: string[]): Procedure<Option> {
  const { id } = list.field;
  let scope = (): Option[] => topLevel(list.options());
  for (const [depth, name] of path.entries()) {
    const offered = new Set<string>();
    const find = (options: Option[]): Option | undefined => {
      for (const option of options) offered.add(option.text);
      return exactMatch(options, name, id);
    };
    const option = find(scope()) ?? (yield* list.scan(find, scope)) ?? looseMatch(scope(), name, id);
    if (!option) throw new NoSuchOption(name, [...offered]);
    if (depth === path.length - 1) return option;
    if (isOff(option)) throw new Refused("disabled", `The option "${option.text}" of ${id} is disabled.`);
    scope = (): Option[] => childrenOf(option, list.options());
    yield* expand(list, option, scope);
    if (scope().length === 0) throw new Refused("not_found", `The option "${option.text}" of ${id} has none under it.`);
  }
  throw new Refused("invalid_argument", "The path is empty.");
}

/** Later columns may still show the branch of the old value. A tree's path may start at any item. */
function topLevel(options: Option[]): Option[] {
  return options.filter((option) => option.list === options[0]?.list);
}

function depthOf(option: Option): number {
  const rightToLeft = getComputedStyle(option.label).direction === "rtl";
  const indent = rightToLeft ? -rectOf(option.label).right : rectOf(option.label).left;
  return Number(attribute(option.element, "aria-level")) * 10 || indent;
}

function iconsOf({ element, label }: Option): Element[] {
  return iconsIn(element).filter((icon) => onSameRow(rectOf(icon), rectOf(label)));
}

/** With no role to go by, a tree has its arrow before the text, and a cascade after it. */
function isTreeRow(option: Option): boolean {
  if (option.role) return option.role === "treeitem";
  const icons = iconsOf(option);
  return icons.length > 0 && !icons.some((icon) => trails(icon, option.element));
}

function childrenOf(parent: Option, options: Option[]): Option[] {
  const isParent = (option: Option): boolean =>
    parent.element.isConnected ? option.element === parent.element : option.text === parent.text;
  const at = options.findIndex(isParent);
  const current = options[at];
  // A list that drills down shows the children in place of their parent.
  if (!current) return parent.role === "treeitem" ? [] : options;
  const later = options.slice(at + 1);
  if (!isTreeRow(current)) {
    const next = later.find((option) => option.list !== current.list && !contains(option.list, current.list));
    return later.filter((option) => option.list === next?.list);
  }
  const nested = later.filter((option) => contains(current.element, option.element));
  const end = later.findIndex((option) => depthOf(option) <= depthOf(current) + 2);
  const under = nested.length > 0 ? nested : later.slice(0, end < 0 ? undefined : end);
  return under.filter((option) => Math.abs(depthOf(option) - depthOf(under[0] as Option)) < 9 || nested.length === 0);
}

export function isBranch({ element }: Option): boolean {
  return element.hasAttribute("aria-expanded") || !/^(|false)$/.test(attribute(element, "aria-haspopup"));
}

function* expand(list: OptionList, option: Option, children: () => Option[]): Procedure {
  const { element, role } = option;
  const { id, entity } = list.field;
  const hasChildren = (): boolean => children().length > 0;
  if (element.ariaExpanded === "true" && hasChildren()) return;
  const icons = iconsOf(option);
  if (isTreeRow(option)) {
    if (element.ariaExpanded === null && icons.length === 0) return;
    // Where pointing opens a branch, a click would shut it again.
    yield { ...clickOption(option, id), do: "hover" };
    if (element.ariaExpanded === "true" && hasChildren()) return;
    // A click on the text would choose the branch.
    const arrow = icons.find((icon) => !icon.matches("[role=checkbox],:has(input,[role=checkbox])"));
    if (arrow) yield click(arrow, `The arrow of "${option.text}"`);
    else yield clickOption(option, id);
    if (!hasChildren() && element.ariaExpanded === "false" && element.matches(":focus")) yield press("ArrowRight");
  } else {
    const before = children()[0]?.element;
    yield { ...clickOption(option, id), do: "hover" };
    if (hasChildren() && (element.ariaExpanded === "true" || children()[0]?.element !== before)) return;
    // A click on a menu's item that is no branch would run it.
    if (!isBranch(option) && (icons.length === 0 || (entity.tag === "btn" && role.startsWith("menuitem")))) return;
    yield clickOption(option, id);
  }
  yield* until(hasChildren, OPENING_MS);
}
