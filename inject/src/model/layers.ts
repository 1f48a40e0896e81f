// Finds what lies above the page: modals and drawers, which block it, and popovers, which do not.

import { isInState, takesPointer } from "../page/layout";
import { attribute, closest, contains, elementAt, isInert } from "../page/tree";
import type { Model } from "./model";
import { type Block, entitiesOf, isControl, isDialog, isField, type Line, textOf } from "./parts";
import { elementOf } from "./viewport";

const COVERAGE = 0.9;
const OFF_CENTRE = 0.04;
const MAX_BANNER_LINES = 40;
const MAX_DIALOG_LINES = 150;
const MAX_BENEATH = 300;
const CONSENT = /cookie|consent|privacy|gdpr|datenschutz/i;
const POPUP_ROLES = /^(dialog|alertdialog|menu|listbox)$/;
// Such as an unseen button that closes it.
const MAX_BESIDE_PANEL = 2;
const POPUP_NAME = /dropdown|popover|popup|autocomplete|suggest|context-?menu|datepicker|calendar/i;

export interface Layers {
  layer: string;
  modal: Line[];
  front: Line[];
}

export function findLayers(model: Model): Layers {
  if (model.floating.size === 0) return { layer: "main", modal: [], front: [] };
  const shown = [...model.floating].filter((block) => !block.context.clipper && block.visible);
  const blocking = declaredModal(shown) ?? undeclaredModal(shown, model) ?? aboveInertPage(shown, model);
  const modal = blocking ? linesIn(blocking, model) : [];
  const inModal = new Set(modal);
  const popups = shown.filter((block) => block.lines.length > 0 && block !== blocking && isPopup(block, model));
  const above = popups.filter((block) => !blocking || (!contains(block.element, blocking.element) && isOnTop(block)));
  const front = [...new Set(above.flatMap((block) => linesIn(block, model)))];
  if (front.length > 0 && (!blocking || front.some((line) => !inModal.has(line))))
    return { layer: "popover", modal, front };
  return { layer: blocking ? (isDrawer(blocking) ? "drawer" : "modal") : "main", modal, front };
}

/** A block's lines as the model lists them. A block inside a row has none of its own. */
function linesIn(block: Block, model: Model): Line[] {
  return block.lines.filter((line) => model.lines[line.index] === line);
}

function declaredModal(shown: Block[]): Block | undefined {
  const modals = shown.filter((block) => {
    if (!isDialog(block) || block.lines.length === 0) return false;
    return (
      isInState(block.element, ":modal") || (attribute(block.element, "aria-modal") === "true" && !isBypassed(block))
    );
  });
  return modals.findLast(isOnTop) ?? modals.at(-1);
}

/** Cookie banners often claim to be modal while the page stays usable. */
function isBypassed(block: Block): boolean {
  const hit = elementAt(innerWidth / 2, innerHeight / 2);
  if (!hit || contains(block.element, hit) || !CONSENT.test(block.lines.slice(0, 5).map(textOf).join(" ")))
    return false;
  return !closest(hit, (element) => getComputedStyle(element).position === "fixed");
}

function isOnTop(block: Block): boolean {
  const box = block.element.getBoundingClientRect();
  const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  return contains(block.element, elementAt(x, y));
}

function coversViewport(block: Block): boolean {
  const box = block.element.getBoundingClientRect();
  const width = Math.min(box.right, innerWidth) - Math.max(box.left, 0);
  const height = Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  return width >= innerWidth * COVERAGE && height >= innerHeight * COVERAGE;
}

/** A sheet over the whole viewport with page content under it. */
function isBackdrop(block: Block, model: Model): boolean {
  if (block.position !== "fixed" || !coversViewport(block) || !takesPointer(block.element)) return false;
  const inside = new Set(block.lines);
  let checked = 0;
  for (const line of model.lines) {
    if (inside.has(line)) continue;
    const element = line.head?.element ?? line.block.element;
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) continue;
    if (contains(block.element, elementAt(x, y))) return true;
    if (++checked > 20) break;
  }
  return false;
}

function hasControls(block: Block): boolean {
  return block.lines.some((line) =>
    entitiesOf(line).some((entity) => isControl(entity) && entity.element !== block.element),
  );
}

function undeclaredModal(shown: Block[], model: Model): Block | undefined {
  const backdrop = shown.findLast((block) => isBackdrop(block, model));
  // Component kits block the page by turning off its pointer events.
  const pageIsOff = document.body !== null && !takesPointer(document.body);
  if (!backdrop && !pageIsOff) return undefined;
  const panels = shown.filter((block) => hasControls(block) && !/^(menu|listbox)$/.test(block.role) && isOnTop(block));
  const dialog = panels.findLast(isDialog);
  if (dialog || !backdrop) return dialog;
  if (hasControls(backdrop)) return backdrop.element.querySelector("[role=menu],[role=listbox]") ? undefined : backdrop;
  const beside = panels.filter((block) => block.context.place.region !== "header" && !coversViewport(block));
  return beside.findLast((block) => !beside.some((outer) => outer !== block && contains(outer.element, block.element)));
}

/** Some kits make all the page inert around any dialog or menu. */
function aboveInertPage(shown: Block[], model: Model): Block | undefined {
  const first = model.lines[0];
  if (!first || !isInert(first.block.element)) return undefined;
  const panel = shown.findLast(
    (block) => POPUP_ROLES.test(block.role) && block.lines.length > 0 && !isInert(block.element),
  );
  if (!panel) return undefined;
  const inside = new Set(panel.lines);
  const usable = model.lines.filter((line) => !inside.has(line) && !line.live && !isInert(elementOf(line)));
  return usable.length <= MAX_BESIDE_PANEL && !usable.flatMap(entitiesOf).some(isField) ? panel : undefined;
}

function isDrawer(block: Block): boolean {
  let panel = block.element;
  while (panel.childElementCount > 0 && panel.getBoundingClientRect().width >= innerWidth * COVERAGE) {
    panel = panel.lastElementChild as Element;
  }
  const box = panel.getBoundingClientRect();
  const atSide = box.left <= 1 || box.right >= document.documentElement.clientWidth - 1;
  return atSide && box.height >= innerHeight * COVERAGE && box.width < innerWidth * COVERAGE;
}

function isPopup(block: Block, model: Model): boolean {
  const { element, role } = block;
  if (isDialog(block) || (element.hasAttribute("popover") && isInState(element, ":popover-open"))) return true;
  if (role === "menu" || role === "listbox") return floats(block);
  if (looksLikeDialog(block, model)) return true;
  if (block.lines.length > MAX_BANNER_LINES) return false;
  if (POPUP_NAME.test(`${attribute(element, "class")} ${attribute(element, "id")}`) && block.born > 1)
    return isOnTop(block);
  if (block.position !== "fixed") return false;
  if (isBackdrop(block, model)) return true;
  const buttons = block.lines.some((line) => entitiesOf(line).some(isControl));
  const texts = block.lines.filter((line) => line.parts.length > 0);
  return buttons && CONSENT.test(texts.map(textOf).join(" "));
}

/** A box with no role and no backdrop, which casts a shadow on the page's content from the middle of the view. */
function looksLikeDialog(block: Block, model: Model): boolean {
  if (block.lines.length < 2 || block.lines.length > MAX_DIALOG_LINES) return false;
  const box = block.element.getBoundingClientRect();
  const isCentred = Math.abs(box.left + box.right - innerWidth) <= innerWidth * OFF_CENTRE;
  if (!isCentred || box.width >= innerWidth * COVERAGE || box.top < 0 || box.top > innerHeight / 2) return false;
  if (getComputedStyle(block.element).boxShadow === "none" || !hasControls(block) || !isOnTop(block)) return false;
  const inside = new Set(block.lines);
  return model.lines.slice(0, MAX_BENEATH).some((line) => {
    const element = elementOf(line);
    if (inside.has(line) || contains(element, block.element) || contains(block.element, element)) return false;
    const under = element.getBoundingClientRect();
    return under.left < box.right && under.right > box.left && under.top < box.bottom && under.bottom > box.top;
  });
}

/** Whether a menu or list is positioned over the page, by itself or by a wrapper made for it. */
function floats(block: Block): boolean {
  for (let box: Block | null = block; box && box.lines.length <= block.lines.length + 2; box = box.parent) {
    if (box.position === "fixed" || box.position === "absolute") return true;
  }
  return false;
}
