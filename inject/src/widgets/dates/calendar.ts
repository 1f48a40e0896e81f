// Goes to a day in a calendar and clicks it. What each arrow does is learnt by pressing it.

import { Refused } from "../../act/refusal";
import { announceChange } from "../../act/typing";
import { contains } from "../../page/tree";
import { optionText } from "../../read/names";
import { isDisabled } from "../../read/states";
import type { Field } from "../field";
import { iconsIn, lineage, onSameRow, type Piece, piecesIn, rectOf, seenWithin, textIn } from "../on-screen";
import type { Popup } from "../popup";
import { click, overtype, type Procedure, type Step, settle, until } from "../steps";
import { captionFields, captionText, type Month, monthIndex, monthsIn, yearIn } from "./grid";
import { type Day, isoOf } from "./moments";
import { monthIn } from "./months";

const MAX_TURNS = 150;
// Further than this many presses of an arrow, the calendar's list of years is tried.
const FAR = 14;
const MAX_ARROWS = 4;
const LEAST_YEARS = 8;
const TURNING_MS = 400;

export class Calendar {
  /** How many months each arrow turns, by its place among the arrows. */
  private readonly turns = new Map<number, number>();
  private root: Element | undefined;

  constructor(
    private readonly field: Field,
    private readonly popup: Popup,
  ) {}

  months(): Month[] {
    for (const root of this.popup.roots()) {
      const months = monthsIn(root);
      if (months.length === 0) continue;
      this.root = root;
      this.popup.note(lineage(months[0]?.days[0] as Element, 30).find((box) => holdsCaption(box, root)) ?? root);
      return months;
    }
    return [];
  }

  get isOpen(): boolean {
    return this.months().length > 0;
  }

  *pick(date: Day): Procedure {
    const name = `The day ${isoOf({ date })} of ${this.field.id}`;
    const day = (yield* this.turnTo(date)).days[date.day - 1] as Element;
    const cell = lineage(day, 3).findLast((box) => textIn(box) === textIn(day)) ?? day;
    const style = getComputedStyle(day);
    if (isDisabled(day) || day.closest(":disabled") || style.cursor === "not-allowed")
      throw new Refused("disabled", `${name} is disabled. Choose another.`);
    yield click(day, name, (hit) => contains(cell, hit));
  }

  /** The one filled button under the days, which confirms the choice. */
  confirmation(): Step | undefined {
    const last = this.months().at(-1)?.days.at(-1);
    if (!last || !this.root) return undefined;
    const buttons = seenWithin(this.root).filter(
      (part) => part.matches("button,[role=button]") && /\p{L}/u.test(textIn(part)) && !isDisabled(part),
    );
    const under = buttons.filter((button) => rectOf(button).top >= rectOf(last).bottom);
    const filled = under.filter(isFilled);
    return filled.length === 1
      ? click(filled[0] as Element, `The button "${textIn(filled[0] as Element)}"`)
      : undefined;
  }

  private *turnTo(date: Day): Procedure<Month> {
    const wanted = monthIndex(date.year, date.month);
    let [setFields, drilled] = [false, false];
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const months = this.months();
      const [found, shown] = [months.find((month) => month.index === wanted), months[0]];
      if (found) return found;
      if (shown?.index === undefined) break;
      const distance = wanted - shown.index;
      const arrows = this.arrows(shown.days[0] as Element);
      if (!setFields) {
        setFields = true;
        yield* this.setCaption(shown.days[0] as Element, date);
      } else if (!drilled && Math.abs(distance) > FAR * (arrows.length > 2 ? 12 : 1)) {
        drilled = true;
        yield* this.drill(shown.days[0] as Element, date);
      } else if (!(yield* this.turn(arrows, shown.index, distance))) break;
    }
    const message = `The calendar of ${this.field.id} could not be turned to ${isoOf({ date })}. Click it and see what it offers.`;
    throw new Refused("not_editable", message);
  }

  /** The icons at the height of the caption, in reading order. Those beside the month's name are left out. */
  private arrows(firstCell: Element): Element[] {
    const root = this.root as Element;
    const top = rectOf(firstCell).top;
    const captions = [
      ...piecesIn(root)
        .filter((piece) => yearIn(piece.text))
        .map((piece) => piece.element),
      ...captionFields(root, firstCell),
    ];
    const row = captions.map(rectOf).findLast((box) => box.bottom <= top + 1);
    const icons = iconsIn(root).flatMap(buttonsOf);
    const isInRow = (box: DOMRect): boolean => box.height >= 8 && (row ? onSameRow(box, row) : box.bottom <= top);
    const inRow = icons.filter((icon) => isInRow(rectOf(icon)));
    const isOfCaption = (icon: Element): boolean => /[\p{L}\d]{3}/u.test(textIn(icon.closest("button") ?? icon));
    const isOfField = (icon: Element): boolean => !!icon.parentElement?.querySelector(":scope>input,:scope>select");
    const arrows = inRow.filter((icon) => !isOfCaption(icon) && !isOfField(icon));
    arrows.sort((a, b) => rectOf(a).left - rectOf(b).left);
    // Where each of two months has all its arrows, those of the first are used.
    return arrows.length === MAX_ARROWS * 2 ? arrows.slice(0, MAX_ARROWS) : arrows;
  }

  /** Presses the arrow that comes nearest, or one that has not been tried. False if there is none. */
  private *turn(arrows: Element[], from: number, distance: number): Procedure<boolean> {
    const isForward = distance > 0 === (getComputedStyle(this.root as Element).direction === "ltr");
    const half = arrows.length / 2;
    // Of two on one side, the outer one turns a year.
    const side = [...arrows.keys()].filter((i) => (isForward ? i >= Math.floor(half) : i < Math.ceil(half)));
    const outerFirst = isForward ? side.reverse() : side;
    const likely = Math.abs(distance) >= 12 ? outerFirst : outerFirst.toReversed();
    const gain = (i: number): number => Math.abs(distance) - Math.abs(distance - (this.turns.get(i) ?? 0));
    const best = [...this.turns.keys()]
      .filter((i) => gain(i) > 0 && i < arrows.length)
      .sort((a, b) => gain(b) - gain(a))[0];
    const untried = [...likely, ...arrows.keys()].find((i) => !this.turns.has(i));
    const prefersUntried = untried !== undefined && untried === likely[0];
    const chosen = prefersUntried ? untried : (best ?? untried);
    if (chosen === undefined) return false;
    const arrow = arrows[chosen] as Element;
    const index = (): number | undefined => this.months()[0]?.index;
    if (!isDisabled(arrow)) {
      yield pressIcon(arrow, this.field.id);
      yield* until(() => (index() ?? from) !== from, TURNING_MS);
    }
    this.turns.set(chosen, (index() ?? from) - from);
    return true;
  }

  private *setCaption(firstDay: Element, date: Day): Procedure {
    const root = this.root as Element;
    const count = captionFields(root, firstDay).length;
    // The year comes first, since it may limit the months.
    for (const [read, wanted] of [[yearIn, date.year] as const, [monthIn, date.month] as const]) {
      const day = count > 0 ? this.months()[0]?.days[0] : undefined;
      const field =
        day && captionFields(root, day).find((own) => read(captionText(own)) && captionText(own).length < 16);
      if (!field || read(captionText(field)) === wanted) continue;
      if (field instanceof HTMLSelectElement) {
        const option = [...field.options].find((own) => read(optionText(own)) === wanted);
        if (!option) continue;
        option.selected = true;
        announceChange(field);
        yield settle;
      } else if (/^\d{4}$/.test(captionText(field))) {
        yield* overtype(field, this.field.id, String(wanted));
      }
    }
  }

  /** Clicks the caption until years show, then the year, and then the month if months show. */
  private *drill(firstDay: Element, date: Day): Procedure {
    const { id } = this.field;
    const pieces = (): Piece[] => this.popup.roots().flatMap((root) => piecesIn(root));
    const years = (): Piece[] => pieces().filter((piece) => /^\d{4}\s?[年년]?$/.test(piece.text));
    const pressPiece = ({ element, text }: Piece): Step => click(element, `"${text}" in the calendar of ${id}`);
    const top = rectOf(firstDay).top;
    for (let level = 0; level < 2 && years().length < LEAST_YEARS; level++) {
      const caption = pieces().findLast(
        (piece) => yearIn(piece.text) && (level > 0 || rectOf(piece.element).bottom <= top),
      );
      if (!caption || (level > 0 && this.isOpen)) return;
      yield pressPiece(caption);
    }
    for (let turn = 0; turn < MAX_TURNS && years().length >= LEAST_YEARS; turn++) {
      const shown = years();
      const year = shown.findLast((piece) => yearIn(piece.text) === date.year);
      if (year) {
        yield pressPiece(year);
        break;
      }
      const last = shown.at(-1) as Piece;
      const arrows = this.arrows((shown.at(-LEAST_YEARS) as Piece).element);
      const arrow = date.year > (yearIn(last.text) as number) ? arrows.at(-1) : arrows[0];
      if (!arrow || isDisabled(arrow)) return;
      yield pressIcon(arrow, id);
      if (years().at(-1)?.text === last.text) return;
    }
    const month = this.isOpen ? undefined : pieces().findLast((piece) => monthIn(piece.text) === date.month);
    if (month) yield pressPiece(month);
  }
}

function pressIcon(icon: Element, id: string): Step {
  const button = icon.closest("button,a,[role=button]") ?? icon;
  return click(icon, `An arrow in the calendar of ${id}`, (hit) => contains(button, hit));
}

/** A small box may hold two arrows. */
function buttonsOf(icon: Element): Element[] {
  const buttons = [...icon.querySelectorAll("button")].filter((button) => button.checkVisibility());
  return buttons.length > 0 ? buttons : [icon];
}

function holdsCaption(box: Element, root: Element): boolean {
  return box === root || /absolute|fixed/.test(getComputedStyle(box).position) ? rectOf(box).height > 150 : false;
}

/** Whether a button has a colour or a dark ground of its own. */
function isFilled(button: Element): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = (
    getComputedStyle(button).backgroundColor.match(/[\d.]+/g) ?? []
  ).map(Number);
  return alpha > 0.5 && Math.min(red, green, blue) < 160;
}
