// A field's list of options: opening it, filtering it, and scrolling through the part that is not drawn.

import { closest, contains, focusedElement } from "../page/tree";
import { takesText } from "../read/roles";
import { isReadOnly } from "../read/states";
import { fieldsIn } from "./box";
import type { Field } from "./field";
import { floatAround, rectOf } from "./on-screen";
import { LIST, type Option, optionsByLayout, optionsByRole } from "./options";
import { Popup } from "./popup";
import { frame, overtype, type Procedure, press, settle, until } from "./steps";

const LATE_OPTIONS_MS = 300;
const BUSY_MS = 5000;
const MAX_SCAN_MS = 10_000;

export class OptionList {
  readonly popup: Popup;
  /** The list itself, where it is always on the page. */
  readonly standing: Element | null;
  /** Every option that has been drawn, by its text. */
  readonly offered = new Map<string, Option>();
  /** Set when scrolling gave up before the end. */
  isCutShort = false;

  constructor(readonly field: Field) {
    const { element } = field;
    this.popup = new Popup(field);
    const isPart = element.matches(`${LIST},[role=option],[role=treeitem]`) && !element.hasAttribute("aria-haspopup");
    const list = isPart ? closest(element, (box) => box.matches(LIST)) : null;
    this.standing = list && optionsByRole(list).length > 0 ? list : null;
  }

  options(): Option[] {
    const options = this.read();
    for (const option of options) if (!this.offered.has(option.text)) this.offered.set(option.text, option);
    // Options with no role may lie in a wrapper that stays when they go.
    const parts = options.map((option, i) =>
      option.role ? option.list : i === 0 && floatAround(option.label, this.field.element),
    );
    for (const part of new Set(parts)) if (part && part !== this.standing) this.popup.note(part);
    return options;
  }

  private read(): Option[] {
    const { popup, standing } = this;
    const roots = popup.roots();
    if (standing) return [standing, ...roots.filter((root) => !contains(standing, root))].flatMap(optionsByRole);
    const chips = this.field.chips();
    const isChip = (option: Option): boolean => chips.some((chip) => option.element.contains(chip.remover));
    const declared = popup.declared();
    // Other lists may appear meanwhile, as when the page draws itself anew.
    const isOwn = (option: Option): boolean =>
      declared.some((box) => box.contains(option.list)) || !!floatAround(option.element, this.field.element);
    const byRole = roots.flatMap(optionsByRole).filter((option) => !isChip(option));
    if (byRole.length > 0) return byRole.some(isOwn) ? byRole.filter(isOwn) : byRole;
    const byLayout = roots.flatMap(optionsByLayout);
    const isDeclared = (option: Option): boolean => declared.some((box) => box.contains(option.element));
    return byLayout.filter((option) => isDeclared(option) || popup.liesBeside(option.label));
  }

  *open(): Procedure {
    const { field } = this;
    if (this.standing || this.options().length > 0) return;
    yield* this.popup.open();
    if (this.options().length > 0 || this.searchBox() || (yield* this.awaitOptions())) return;
    if (field.entity.role === "combobox" && field.hasFocus) yield press("Alt+ArrowDown");
  }

  private *awaitOptions(): Procedure<boolean> {
    const isBusy = (root: Element): boolean => !!root.querySelector("[aria-busy=true],[role=progressbar]");
    yield* until(() => ![this.field.box, ...this.popup.roots()].some(isBusy), BUSY_MS);
    return yield* until(() => this.options().length > 0, LATE_OPTIONS_MS);
  }

  /** The input that filters the list: the field, or one in it or in its popup. */
  searchBox(): Element | undefined {
    const { field } = this;
    if (field.isEditable) return field.element;
    const isSearch = (input: Element): boolean => input !== field.element && takesText(input) && !isReadOnly(input);
    const floats = this.popup
      .roots()
      .filter((root) => fieldsIn(root).some((input) => floatAround(input, field.element)));
    const inputs = [field.element, ...floats].flatMap(fieldsIn).filter(isSearch);
    return inputs.find((input) => input === focusedElement()) ?? (inputs.length === 1 ? inputs[0] : undefined);
  }

  *filter(query: string): Procedure {
    const input = this.searchBox();
    if (!input) return;
    yield* overtype(input, this.field.id, query);
    yield* this.awaitOptions();
  }

  /** Scrolls from the top until `find` finds something among the options of `scope`. */
  *scan(find: (options: Option[]) => Option | undefined, scope = () => this.options()): Procedure<Option | undefined> {
    const scroller = scrollerOf(scope());
    if (!scroller) return find(scope());
    const deadline = performance.now() + MAX_SCAN_MS;
    yield* this.scrollTo(scroller, 0, scope);
    for (let options = scope(); ; options = scope()) {
      const [found, last] = [find(options), options.at(-1)];
      this.isCutShort = !found && performance.now() > deadline;
      if (found || !last || this.isCutShort) return found;
      const [top, height] = [scroller.scrollTop, scroller.scrollHeight];
      const ahead = rectOf(last.element).top - rectOf(scroller).top;
      yield* this.scrollTo(scroller, top + Math.max(ahead, scroller.clientHeight / 2), scope);
      if (scroller.scrollTop > top) continue;
      // At its end a list may load more.
      yield settle;
      if (scroller.scrollHeight <= height) return find(scope());
    }
  }

  private *scrollTo(scroller: Element, top: number, scope: () => Option[]): Procedure {
    scroller.scrollTo({ top, behavior: "instant" });
    yield frame;
    yield frame;
    // A windowed list draws the new rows a moment later.
    const view = rectOf(scroller);
    const isDrawn = (): boolean => {
      const boxes = scope().map((option) => rectOf(option.element));
      const middle = view.top + view.height / 2;
      return boxes.some((box) => box.top <= middle) && boxes.some((box) => box.bottom >= middle);
    };
    yield* until(isDrawn, LATE_OPTIONS_MS);
  }
}

/** The box that scrolls the options. Windowed lists hide its overflow and draw their own bar. */
export function scrollerOf(options: Option[]): Element | null {
  const last = options.at(-1);
  if (!last) return null;
  let reached = false;
  const scroller = closest(last.element, (box) => {
    const style = getComputedStyle(box);
    reached = box !== document.body && style.overflowY !== "visible" && box.scrollHeight > box.clientHeight + 8;
    const isEdge = box.clientHeight > rectOf(last.element).height * 2 && /fixed/.test(style.position);
    return (reached && box !== last.element) || isEdge || box === document.body;
  });
  return reached ? scroller : null;
}
