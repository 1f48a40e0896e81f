// Brings a list that the page draws itself to some values, and reads them back once it has closed.

import { Refused } from "../act/refusal";
import { textOf } from "../model/parts";
import { contains } from "../page/tree";
import type { Field } from "./field";
import { deleteChip, type Leftover, leftoversIn } from "./leftovers";
import { OptionList } from "./list";
import { exactMatch, fold, holdsWords } from "./matching";
import { isSeen } from "./on-screen";
import { clickOption, hasTick, isMarked, isOff, type Option, takesSeveral } from "./options";
import { isBranch, splitPath } from "./paths";
import { optionAt, Search } from "./search";
import { click, isRefusal, NoSuchOption, overtype, type Procedure, until } from "./steps";

const SHOWING_MS = 400;
const MAX_REMOVALS = 200;

/** A value that has been chosen. */
interface Pick {
  /** The texts by which the field may show it. The first is the option's own. */
  names: string[];
  clicked?: Option;
  /** Set where the list itself vouches for it, or where there is nothing to read back. */
  vouched?: boolean;
  /** How many lines of the page named it before. */
  mentions?: number;
}

export class Chooser {
  private readonly list: OptionList;
  private readonly before: { shown: string[]; typed: string; chips: string[]; lines: string[] };
  /** Text in a field that has the focus may be a search, and not its value. */
  private readonly wasTyping: boolean;
  private readonly picks: Pick[] = [];
  private several = false;

  /** With `takesFreeText`, a value that is no option is typed, and counts if the field keeps it. */
  constructor(
    private readonly field: Field,
    private readonly takesFreeText: boolean,
  ) {
    this.list = new OptionList(field);
    this.wasTyping = field.hasFocus && field.isEditable;
    const chips = field.chips().map((chip) => chip.text);
    this.before = { shown: field.shown(), typed: field.typed, chips, lines: field.live.model.lines.map(textOf) };
  }

  *choose(values: string[], index?: number): Procedure {
    try {
      if (index !== undefined) yield* this.pickAt(index);
      for (const value of values) {
        if (this.picks.length > 0) this.refuseUnlessSeveral();
        yield* this.pick(value);
      }
      if (this.field.isGone) return;
      yield* this.dropOthers();
      yield* this.list.popup.leave();
      yield* this.dropLeftovers();
      yield* this.verify();
    } catch (error) {
      if (isRefusal(error)) yield* this.undo(error);
      throw error;
    }
  }

  private *pickAt(index: number): Procedure {
    const option = yield* optionAt(this.list, index);
    if (!option) throw new Search(this.list, `number ${index}`).lack();
    yield* this.take(option, option.text);
  }

  private *pick(value: string): Procedure {
    const { field, list } = this;
    if (field.chips().some((chip) => fold(chip.text) === fold(value))) {
      this.several = true;
      this.picks.push({ names: [value] });
      return;
    }
    const search = new Search(list, value);
    let option = yield* search.first(this.takesFreeText);
    if (!option && this.takesFreeText && field.isEditable && (yield* this.keepAsText(value))) return;
    option ??= yield* search.further();
    if (!option) throw search.lack();
    const last = splitPath(value).at(-1) ?? value;
    if (!exactMatch([option], last, field.id) && !exactMatch([option], value, field.id))
      field.notes.push(`"${option.text}" was chosen for "${last}".`);
    yield* this.take(option, last);
  }

  private *keepAsText(value: string): Procedure<boolean> {
    const { field, list } = this;
    const pick = { names: [value] };
    const hadOptions = [...list.offered.values()].some((option) => option.role);
    // Enter makes a tag, but would take an option if one were highlighted.
    const mayEnter = !list.options().some((option) => option.role);
    yield* list.popup.leave();
    if (!this.showsExactly(pick) && mayEnter && !hadOptions) {
      yield* overtype(field.element, field.id, value);
      yield { do: "enter", within: field.element };
      yield* list.popup.leave();
    }
    if (!this.showsExactly(pick)) return false;
    if (hadOptions) field.notes.push("No option reads so. The text stays as it was typed.");
    this.picks.push(pick);
    return true;
  }

  private *take(option: Option, wanted: string): Procedure {
    const { field, list } = this;
    const name = `The option "${option.text}" of ${field.id}`;
    if (isOff(option)) throw new Refused("disabled", `${name} is disabled. Choose another.`);
    const isCommand = this.isCommand(option);
    if (isCommand && isBranch(option))
      throw new Refused("invalid_argument", `${name} opens more. Give a path such as "${option.text} > …".`);
    this.several ||= takesSeveral(list.options());
    const pick: Pick = { names: [option.text, wanted, option.value, option.parts[0] ?? ""].filter(Boolean) };
    this.picks.push(pick);
    if (this.isChosen(option, pick)) {
      pick.vouched = true;
      return;
    }
    pick.mentions = this.before.lines.filter((line) => holdsWords(line, option.text)).length;
    yield clickOption(option, field.id);
    pick.clicked = option;
    const isOpen = isSeen(option.element) && option.element.textContent?.includes(option.parts[0] ?? "");
    const isTicked = isOpen && this.isTicked(option);
    if (isOpen) this.several ||= takesSeveral(list.options());
    pick.vouched = isCommand || (list.standing ? this.standingHolds(option) : this.several && !!isTicked);
  }

  /** Many lists mark the option that is only highlighted. Then the field, which shows its values, lacks it. */
  private isTicked(option: Option): boolean {
    const { field, list } = this;
    if (!isMarked(option)) return false;
    const showsValues = !list.standing && (field.entity.tag === "inp" || field.entity.tag === "sel");
    if (!showsValues || hasTick(option) || list.options().filter(isMarked).length > 1) return true;
    const shown = field.shown().filter((text) => text !== field.typed);
    // A count such as "2 selected" or "+1" stands for values that it does not name.
    const isCount = (text: string): boolean => /^\+\s?\d|^\d+\s\p{L}|\(\d+\)/u.test(text);
    return shown.some((text) => holdsWords(text, option.parts[0] ?? option.text) || isCount(text));
  }

  /** A menu's item does something, and leaves no value to read back. */
  private isCommand({ role }: Option): boolean {
    const { entity, element } = this.field;
    if (entity.tag === "inp" || entity.tag === "sel") return false;
    return role.startsWith("menuitem") || (!role && element.ariaHasPopup !== "listbox");
  }

  /** A second click would undo the choice in many lists. */
  private isChosen(option: Option, pick: Pick): boolean {
    if (this.field.chips().some((chip) => fold(chip.text) === fold(option.text))) return true;
    if (!isMarked(option)) return false;
    if (this.several) return this.isTicked(option);
    if (this.list.standing || (this.isCommand(option) && option.role !== "menuitem")) return true;
    // Some lists mark the option that is only highlighted.
    return !this.wasTyping && this.before.shown.some((text) => isNamed(text, pick));
  }

  private standingHolds(option: Option): boolean {
    const now = this.list.options().find((other) => other.element === option.element || other.text === option.text);
    const tells = this.list.options().some((other) => isMarked(other) !== undefined);
    if (now && !tells) this.field.notes.push(`"${option.text}" was clicked. The list does not say what is chosen.`);
    return !now || !tells || isMarked(now) === true;
  }

  private refuseUnlessSeveral(): void {
    const { field, list } = this;
    const staysOpen = list.popup.isOpen;
    if (this.several || staysOpen || field.chips().length > 0 || !this.picks.every((pick) => this.shows(pick))) return;
    if (field.isEditable && !field.typed) return;
    throw new Refused("invalid_argument", `${field.id} takes one value, not several.`);
  }

  /** In a field of several values, those that were not asked for go. */
  private *dropOthers(): Procedure {
    const { field, list, picks } = this;
    const isWanted = (text: string): boolean => picks.some((pick) => isNamed(text, pick));
    const hasChip = (pick: Pick): boolean => field.chips().some((chip) => isNamed(chip.text, pick));
    if (picks.every(hasChip)) {
      for (const text of this.before.chips.slice(0, MAX_REMOVALS)) if (!isWanted(text)) yield* this.removeChip(text);
    }
    if (picks.length > 0 && (!this.several || field.chips().length > 0) && !list.popup.isOpen && !list.standing) return;
    yield* list.open();
    if (!this.several && !takesSeveral(list.options())) return;
    // A branch is marked along with its leaves.
    const isExtra = (option: Option): boolean => this.isTicked(option) && !isWanted(option.text) && !isBranch(option);
    const extras = list.options().filter((option) => isExtra(option) && option.role !== "treeitem");
    for (const { text } of extras.slice(0, MAX_REMOVALS)) {
      yield* this.unmark(text);
      if (list.options().some((option) => option.text === text && this.isTicked(option)))
        throw new Refused("not_editable", `${field.id} would not let go of "${text}".`);
    }
  }

  /** Not every field says that it holds several values. What it shows tells. */
  private *dropLeftovers(): Procedure {
    const { field, list, picks } = this;
    const isWanted = (text: string): boolean =>
      picks.some((pick) => isNamed(text, pick) || holdsWords(pick.names[0] ?? "", text));
    const find = (): Leftover[] =>
      field.isGone || list.standing
        ? []
        : leftoversIn(field, this.before.shown, isWanted, (text) => list.offered.has(text));
    for (const { text } of find().slice(0, MAX_REMOVALS)) {
      const left = (): Leftover | undefined => find().find((one) => one.text === text);
      yield* this.removeChip(text);
      if (left() && list.offered.has(text)) {
        const option = yield* new Search(list, text).first(false);
        if (option) yield clickOption(option, field.id);
      }
      const stubborn = left();
      if (stubborn) yield* deleteChip(field, stubborn);
      yield* list.popup.leave();
      if (left()) throw new Refused("not_editable", `${field.id} would not let go of "${text}".`);
    }
  }

  private *removeChip(text: string): Procedure {
    const find = (): Element | undefined => this.field.chips().find((chip) => chip.text === text)?.remover;
    const remover = find();
    if (!remover) return;
    yield click(remover, `The button that removes "${text}"`, (hit) => contains(remover, hit));
    if (!(yield* until(() => !find(), SHOWING_MS)))
      throw new Refused("not_editable", `${this.field.id} would not let go of "${text}".`);
  }

  private *unmark(text: string): Procedure {
    yield* this.list.open();
    const option = this.list.options().find((other) => other.text === text);
    if (option && this.isTicked(option)) yield clickOption(option, this.field.id);
  }

  private *verify(): Procedure {
    const { field } = this;
    const lost = (): Pick | undefined => this.picks.find((pick) => !pick.vouched && !this.shows(pick));
    if (yield* until(() => field.isGone || !lost(), SHOWING_MS)) return;
    const pick = lost() as Pick;
    if (this.picks.length > 1 && this.shows(this.picks.at(-1) as Pick) && !this.several)
      throw new Refused("invalid_argument", `${field.id} takes one value, not several.`);
    // Some fields hand the value on, to a list beside them.
    field.live.refresh();
    const mentions = field.live.model.lines.filter((line) => holdsWords(textOf(line), pick.names[0] ?? ""));
    const isHandedOn = pick.clicked && !this.list.popup.isOpen && mentions.length > (pick.mentions ?? 0);
    if (isHandedOn) {
      field.notes.push(`"${pick.names[0]}" was clicked. It shows on the page, but not in the field.`);
      pick.vouched = true;
      return yield* this.verify();
    }
    const seen = this.list.standing ? "it is not marked as chosen" : `${field.id} shows ${field.describe()}`;
    throw new Refused("not_editable", `"${pick.names[0]}" was clicked, but ${seen}. Click it and see what it takes.`);
  }

  private showsExactly(pick: Pick): boolean {
    return this.field.shown().some((text) => isNamed(text, pick));
  }

  private shows(pick: Pick): boolean {
    if (this.list.standing) return false;
    // A new text may say more or less than the option did, as "+49" for "Germany +49".
    const fresh = this.field.shown().filter((text) => !this.before.shown.includes(text));
    const resembles = (text: string): boolean =>
      pick.names.some((name) => holdsWords(text, name)) || holdsWords(pick.names[0] ?? "", text);
    return this.showsExactly(pick) || fresh.some(resembles);
  }

  /** Puts the field back as far as it can, and tells the error if that was not all the way. */
  private *undo(error: unknown): Procedure {
    const { field, list, before } = this;
    const isAsBefore = (): boolean => field.isGone || field.shown().join("\n") === before.shown.join("\n");
    try {
      // Some fields make a tag of a search that is left in them.
      if (field.isEditable && field.typed && !before.typed) yield* overtype(field.element, field.id, "");
      const added = field.chips().filter((chip) => !before.chips.includes(chip.text));
      const isMulti = this.several || before.chips.length > 0 || before.shown.length === 0;
      if (isMulti || added.length > 1) for (const chip of added) yield* this.removeChip(chip.text);
      for (const { clicked } of this.picks)
        if (clicked && this.several && added.length === 0) yield* this.unmark(clicked.text);
      yield* list.popup.leave(true);
      const old = before.shown[0];
      if (!list.standing && !isAsBefore() && old && !this.several && this.picks.some((pick) => pick.clicked)) {
        const option = yield* new Search(list, old).first(false);
        if (option) yield clickOption(option, field.id);
        yield* list.popup.leave(!option);
      }
      if (field.isEditable && field.typed !== before.typed && !this.wasTyping) {
        yield* overtype(field.element, field.id, before.typed);
        yield* list.popup.leave(true);
      }
    } catch (later) {
      if (!isRefusal(later)) throw later;
    }
    if (list.standing || isAsBefore()) return;
    const remark = `It now shows ${field.describe()}.`;
    if (error instanceof NoSuchOption) error.remark = `${error.remark} ${remark}`.trim();
    else if (error instanceof Refused && !error.message.includes(field.describe()))
      error.refusal.message += ` ${remark}`;
  }
}

/** Whether a text is one of a pick's names, alone or among others in a list or a path. */
function isNamed(text: string, { names }: Pick): boolean {
  const parts = [text, ...text.split(/\s*[,;]\s+|\s+[/>›|]\s+/)].map(fold);
  return names.some((name) => parts.includes(fold(name)));
}
