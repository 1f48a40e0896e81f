// Notices that the control which was pressed looks different afterwards, though it reads the same:
// an icon that shows a tick, or a class that marks the chosen item.

import type { Model } from "../model/model";
import type { Entity } from "../model/parts";
import { flatChildren, flatParent, isElement } from "../page/tree";
import type { LookChange } from "../protocol";

const MAX_INNER = 24;
const MAX_OUTER = 3;
const MAX_CLASSES_NAMED = 3;
const MAX_CLASS = 40;
// What libraries put on any control that is pointed at, focused or pressed.
const PASSING = /focus|hover|ripple|wave|click-anim|touched|dirty|pristine/i;
const PAINT = [
  "color",
  "background-color",
  "border-top-color",
  "border-bottom-color",
  "border-left-color",
  "border-bottom-width",
  "box-shadow",
  "outline-style",
  "font-weight",
  "font-style",
  "text-decoration-line",
  "opacity",
  "filter",
  "fill",
  "stroke",
  "transform",
  "translate",
  "left",
  "margin-left",
  "justify-content",
];

interface Look {
  reading: string;
  classes: Set<string>;
  markup: string;
  /** Pictures and generated signs, which pointing and focus seldom change. */
  icons: string;
  paint: string;
}

function classesOf(element: Element): string[] {
  return [...element.classList].filter((name) => !PASSING.test(name));
}

function innerElements(top: Element): Element[] {
  const found = [top];
  for (let i = 0; i < found.length && found.length < MAX_INNER; i++) {
    for (const child of flatChildren(found[i] as Element)) {
      if (isElement(child) && !/ripple|wave/i.test(child.getAttribute("class") ?? "")) found.push(child);
    }
  }
  return found.slice(0, MAX_INNER);
}

function outerElements(element: Element): Element[] {
  const found: Element[] = [];
  for (let outer = flatParent(element); outer && outer !== document.body; outer = flatParent(outer)) {
    if (found.push(outer) === MAX_OUTER) break;
  }
  return found;
}

function markupOf(element: Element): string {
  const lasting = [...element.attributes].filter(
    ({ name, value }) => /^(style|data-.*|aria-.*)$/.test(name) && !PASSING.test(name + value),
  );
  return [element.localName, ...classesOf(element), ...lasting.map(({ name, value }) => `${name}=${value}`)].join();
}

function stylesOf(element: Element): CSSStyleDeclaration[] {
  const generated = ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
  return [getComputedStyle(element), ...generated.filter((style) => style.content !== "none")];
}

function iconOf(element: Element): string {
  if (!element.checkVisibility({ visibilityProperty: true })) return "";
  const sources = ["src", "d", "href", "points"].map((name) => element.getAttribute(name) ?? "");
  const drawn = stylesOf(element).map((style) =>
    [style.content, style.backgroundImage, style.maskImage].join("").replace(/none|normal|""/g, ""),
  );
  const isPicture = /^(svg|img)$/.test(element.localName);
  return [isPicture ? element.localName : "", ...sources, ...drawn].join("");
}

function lookOf(entity: Entity): Look {
  const [inner, outer] = [innerElements(entity.element), outerElements(entity.element)];
  const all = [...inner, ...outer];
  const paintOf = (style: CSSStyleDeclaration): string => PAINT.map((name) => style.getPropertyValue(name)).join();
  return {
    reading: [entity.label, ...entity.attrs].join(),
    classes: new Set(all.flatMap(classesOf)),
    markup: all.map(markupOf).join("\n"),
    icons: inner.map(iconOf).join("") + (entity.element.textContent ?? "").replace(/[\p{L}\p{N}\p{P}\s]/gu, ""),
    paint: [...inner, ...outer.slice(0, 2)].flatMap(stylesOf).map(paintOf).join("\n"),
  };
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export class LookWatch {
  private pressed: { id: string; look: Look; path: string; element: Element; box: DOMRect } | undefined;

  constructor(private readonly model: Model) {}

  /** Called once the pointer is on an entity, just before the press. */
  before(entity: Entity): void {
    const { element } = entity;
    const box = element.getBoundingClientRect();
    this.pressed =
      entity.claim && entity.tag !== "inp"
        ? { id: entity.id, look: lookOf(entity), path: location.pathname, element, box }
        : undefined;
  }

  /** @param wroteToPage whether the action changed anything at all in the document */
  take(wroteToPage: boolean): LookChange | undefined {
    const { pressed } = this;
    this.pressed = undefined;
    const entity = pressed && wroteToPage ? this.model.ids.lookup(pressed.id)?.entity : undefined;
    // A link that has led to its page is no toggle.
    if (!pressed || !entity || (entity.tag === "link" && pressed.path !== location.pathname)) return undefined;
    // Its id may have passed to a namesake, such as the button of the dialog that it opened.
    if (entity.element !== pressed.element && !overlap(pressed.box, entity.element.getBoundingClientRect()))
      return undefined;
    const [was, is] = [pressed.look, lookOf(entity)];
    // Colours also change with the pointer and the focus, so they count only with a change of markup.
    const differs = was.icons !== is.icons || (was.markup !== is.markup && was.paint !== is.paint);
    if (!differs || was.reading !== is.reading) return undefined;
    const only = (a: Look, b: Look): string[] =>
      [...a.classes].filter((name) => !b.classes.has(name) && name.length <= MAX_CLASS).slice(0, MAX_CLASSES_NAMED);
    return { id: entity.id, icon: was.icons !== is.icons, gained: only(is, was), lost: only(was, is) };
  }
}
