// What a keyboard cannot reach or follow: WCAG 2.1.1, 2.4.3 and 2.4.7.

import { allEntities } from "../model/lookup";
import type { Model } from "../model/model";
import { rulesOf, splitList } from "../page/style-rules";
import { attribute, closest, rootOf } from "../page/tree";
import { controlOf } from "../read/labels";
import { takesText } from "../read/roles";
import type { Fault, Surveyed } from "./survey";

const FOCUSABLE = "a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]";
// The members of these are reached with arrow keys, from wherever the widget has its focus.
const COMPOSITE = /^(option|menuitem\w*|treeitem|tab|radio|video|audio)$/;
const FOCUS_STATE = /:focus(?:-visible|-within)?(?![\w-])/;

interface FocusRules {
  /** The selectors that take the outline away, and those that style something while their match has the focus. */
  removing: string[];
  drawing: string[];
  complete: boolean;
}

function removesOutline(style: CSSStyleDeclaration): boolean {
  return style.outlineStyle === "none" || Number.parseFloat(style.outlineWidth) === 0;
}

function collect(rules: CSSRuleList | undefined, into: FocusRules, outer = "*"): void {
  if (!rules) into.complete = false;
  for (const rule of rules ?? []) {
    if (rule instanceof CSSImportRule) collect(rule.styleSheet ? rulesOf(rule.styleSheet) : undefined, into);
    if (!(rule instanceof CSSStyleRule)) {
      if (rule instanceof CSSGroupingRule) collect(rule.cssRules, into, outer);
      continue;
    }
    const whole = rule.selectorText.replaceAll("&", `:is(${outer})`);
    const draws = [...rule.style].some((name) => !name.startsWith("outline") || !removesOutline(rule.style));
    for (const selector of splitList(whole).filter((one) => !one.includes(":not(:focus"))) {
      const [before = "", after] = selector.split(FOCUS_STATE);
      const subject = /(^|[\s>+~])$/.test(before) ? `${before}*` : before;
      if (removesOutline(rule.style) && !after) into.removing.push(subject);
      if (after !== undefined && draws) into.drawing.push(subject);
    }
    collect(rule.cssRules, into, whole);
  }
}

function focusRulesOf(root: Document | ShadowRoot): FocusRules {
  const rules: FocusRules = { removing: [], drawing: [], complete: true };
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) collect(rulesOf(sheet), rules);
  const isWhole = (selector: string): boolean => CSS.supports(`selector(${selector})`);
  return { ...rules, removing: rules.removing.filter(isWhole), drawing: rules.drawing.filter(isWhole) };
}

function showsNoFocus(element: Element, { removing, drawing, complete }: FocusRules): boolean {
  const isRemoved =
    removing.some((selector) => element.matches(selector)) || removesOutline((element as HTMLElement).style);
  return complete && isRemoved && !drawing.some((selector) => element.closest(selector));
}

export function* focusFaults(all: Surveyed[], model: Model): Generator<Fault> {
  const clickable = new Set(allEntities(model).flatMap((entity) => (entity.tag === "btn" ? [entity.element] : [])));
  const rules = new Map<Document | ShadowRoot, FocusRules>();
  for (const { element, role, operable, announced, drawn } of all) {
    const order = element.matches(`:is(${FOCUSABLE}):not(:disabled)`) ? (element as HTMLElement).tabIndex : undefined;
    if (order === undefined) {
      const isControl = (operable && !COMPOSITE.test(role)) || (clickable.has(element) && !role);
      if (isControl && announced && !hasKeyboardWay(element)) yield { rule: "keyboard", element };
    } else if (order >= 0) {
      if (!announced) yield { rule: "hidden-focus", element };
      if (order > 0) yield { rule: "tab-order", element, text: `tabindex=${attribute(element, "tabindex")}` };
      const root = rootOf(element);
      const known = rules.get(root) ?? focusRulesOf(root);
      rules.set(root, known);
      // A text field has its caret.
      if (operable && drawn && !takesText(element) && showsNoFocus(element, known))
        yield { rule: "focus-ring", element };
    }
  }
}

function hasKeyboardWay(element: Element): boolean {
  const isWay = (one: Element): boolean =>
    one.matches("a[href],button,summary,[tabindex='0']") || (one.localName === "label" && !!controlOf(one));
  return (
    !!element.querySelector(FOCUSABLE) || !!element.shadowRoot?.querySelector(FOCUSABLE) || !!closest(element, isWay)
  );
}
