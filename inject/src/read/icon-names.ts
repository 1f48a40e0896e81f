// A name for a control that shows only a picture: from its tooltip, or from what the code calls the picture.

import { fitsWithin, generatedContent, pictureOf, showsPartOfPicture, smallerThan } from "../page/layout";
import { codeWords, hasLetters, squeeze } from "../page/text";
import { attribute, flatParent, isShadowRoot, referenced } from "../page/tree";

const MAX_TOOLTIP = 80;
const MAX_ICON = 48;
const MAX_PARTS = 8;
const MAX_WRAPPERS = 3;
const TOOLTIP = /(?:^|-)(?:\w*tooltip|tip|tippy|title|hint|balloon)(?:-(?:content|text|label))?$/;
// The prefixes of icon fonts, and then any class that calls what follows an icon.
const ICON_CLASS =
  /(?:^|\s)(?:(?:fa|bi|mdi|icon|ico|lucide|ti|ri|ph|pi|bx|la|feather)[-_]+|(?:[a-z]+-)?[a-z]*icons?-(?!-))([\w-]+)/g;
const ICON_STYLES = /^(solid|regular|light|brands|fw|lg|sm|xs|\dx|spin|button|btn|only|small|large|wrapper|white)$/;

export function tooltipOf(control: Element): string {
  const described = referenced(control, "aria-describedby").map((tip) => tip.textContent ?? "");
  const texts = [...[control, ...partsOf(control), ...wrappersOf(control)].flatMap(tipsOn), ...described];
  return texts.map(squeeze).find((text) => hasLetters(text) && text.length <= MAX_TOOLTIP && text !== "true") ?? "";
}

function tipsOn(element: Element): string[] {
  const isTooltip = element.localName.endsWith("tooltip");
  const holdsTip = (name: string): boolean => TOOLTIP.test(name) || name === "alt" || (isTooltip && name === "content");
  return element
    .getAttributeNames()
    .filter(holdsTip)
    .map((name) => attribute(element, name));
}

function partsOf(control: Element): Element[] {
  return [...control.querySelectorAll("*")].slice(0, MAX_PARTS);
}

/** The boxes that hold nothing but the control, and the component that it is the inside of. */
function wrappersOf(control: Element): Element[] {
  const wrappers: Element[] = [];
  let inner = control;
  while (wrappers.length < MAX_WRAPPERS) {
    const parent = inner.parentNode;
    const outer = parent && isShadowRoot(parent) ? parent.host : inner.parentElement;
    if (!outer || parent?.firstElementChild !== parent?.lastElementChild || outer.textContent?.trim()) break;
    wrappers.push(outer);
    inner = outer;
  }
  return wrappers;
}

export function isSmallDrawing(element: Element): boolean {
  const draws = (part: Element): boolean =>
    part.matches("svg,img") ||
    !!(pictureOf(part) || generatedContent(part, "::before") || generatedContent(part, "::after"));
  return fitsWithin(element, MAX_ICON) && !smallerThan(element, 4) && [element, ...partsOf(element)].some(draws);
}

export function iconName(control: Element): string {
  const hosts = wrappersOf(control).filter((wrapper) => wrapper.localName.includes("-"));
  for (const part of [control, ...partsOf(control), ...hosts]) {
    const meaningful = codeWords(nameIn(part)).filter((word) => word !== "icon");
    if (meaningful.length > 0) return meaningful.slice(0, 4).join(" ");
  }
  return "";
}

function nameIn(part: Element): string {
  const tag = part.localName;
  const fromClass = [...attribute(part, "class").matchAll(ICON_CLASS)].find((m) => !ICON_STYLES.test(m[1] ?? ""));
  const sprite = tag === "use" ? attribute(part, "href") || attribute(part, "xlink:href") : "";
  return (
    attribute(part, "aria-label") ||
    attribute(part, "data-icon") ||
    attribute(part, "icon").replace(/^.*:/, "") ||
    (tag.includes("icon") ? attribute(part, "name") : "") ||
    fromClass?.[1] ||
    sprite.split("#")[1] ||
    (tag === "title" ? part.textContent : "") ||
    (tag === "img" ? fileStem(attribute(part, "src")) : "") ||
    (tag === "svg" ? attribute(part, "data-testid") : "") ||
    backgroundName(part)
  );
}

/** A sheet of icons has one name for all of them, and a class chooses among them. */
function backgroundName(part: Element): string {
  const picture = pictureOf(part);
  if (!picture) return "";
  const [sheet, chooser] = [codeWords(fileStem(picture)), codeWords([...part.classList].at(-1) ?? "").slice(-2)];
  // The first icon of a sheet needs no offset, but the sheet may be named after several.
  const isOfSheet = showsPartOfPicture(part) || (sheet.length > 2 && sheet.includes(chooser[0] ?? ""));
  return (isOfSheet && chooser.join("-")) || fileStem(picture);
}

export function fileStem(address: string): string {
  if (/^(data|blob|javascript):/.test(address)) return "";
  const path = address.replace(/[?#].*/, "").replace(/\/+$/, "");
  const stem = path.slice(path.lastIndexOf("/") + 1).replace(/\.\w{2,5}$/, "");
  // A hash names nothing.
  return /[0-9a-f]{12}|\d{6}/i.test(stem) ? "" : stem;
}

/** What sets a control apart from the one beside it in the markup, as "bold" does in a toolbar. */
export function distinction(control: Element): string {
  const siblings = [control.nextElementSibling, control.previousElementSibling];
  const far = [flatParent(control)?.firstElementChild, flatParent(control)?.lastElementChild];
  const other = [...siblings, ...far].find((one) => one && one !== control && one.localName === control.localName);
  if (!other) return "";
  for (const name of control.getAttributeNames().filter((one) => one === "class" || one.startsWith("data-"))) {
    const theirs = codeWords(attribute(other, name));
    const own = codeWords(attribute(control, name)).filter((word) => !theirs.includes(word));
    const isWorded = own.length > 0 && own.length <= 2 && own.every((word) => /^[a-z]{2,}$/.test(word));
    if (isWorded && other.hasAttribute(name) && !/^(true|false)$/.test(own.join())) return own.join(" ");
  }
  return "";
}
