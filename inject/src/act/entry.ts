// One piece of typing, and the judgement of what the field made of it.

import { isCodeEditor, isKnownInPart, isTerminal } from "../page/code-editors";
import { fieldValue, inSight, smallerThan } from "../page/layout";
import { hasLetters, hasWords, squeeze, unspaced } from "../page/text";
import type { Typed } from "../protocol";
import { isNativeField } from "../read/roles";
import { isSecretField, MASK, shownValue } from "../read/secrets";
import { keeps } from "./keeping";

export class Entry {
  private readonly before: string;
  /** The whole value that should result. Undefined where the text's place in it is not known. */
  expected: string | undefined;

  /** `boxes` are those of a code that is spread over several. */
  constructor(
    element: Element,
    private readonly text: string,
    readonly boxes: HTMLInputElement[] = [],
  ) {
    this.before = this.valueOf(element);
  }

  private valueOf(element: Element): string {
    return this.boxes.length > 0 ? this.boxes.map(fieldValue).join("") : fieldValue(element);
  }

  /** Whether some of the text is not in the field. */
  isLost(element: Element): boolean {
    // What a terminal made of the keys is in its output.
    if (isTerminal(element)) return false;
    const value = this.valueOf(element);
    const plain = (text: string): string =>
      isNativeField(element)
        ? text.replace(/\r\n?/g, "\n")
        : text.split("\n").map(squeeze).filter(Boolean).join("\n").replaceAll(" ", "");
    const { expected, text, before } = this;
    if (expected === undefined) return !plain(value).includes(plain(text));
    if (isKnownInPart(element)) {
      const length = Math.min(plain(value).length, plain(text).length);
      return plain(value).slice(-length) !== plain(expected).slice(-length);
    }
    if (plain(value) === plain(expected)) return false;
    // A terminal takes its keys through a field that nobody sees, and empties it at once.
    if (!value && element.localName === "textarea" && (!inSight(element) || smallerThan(element, 3))) return false;
    if (this.keptOld(element) || isCodeEditor(element) || element.matches("[type=password]")) return true;
    // An empty mask may show its blanks, and the text goes in their place.
    return !keeps(expected, value) && !(value !== before && !/[\p{L}1-9]/u.test(before) && keeps(text, value));
  }

  /** Whether words that were to be replaced are still there, beside the new text. */
  private keptOld(element: Element): boolean {
    const { before, text } = this;
    if (this.expected !== text || !text.trim()) return false;
    const value = this.valueOf(element);
    if (isNativeField(element)) {
      // A mask may keep its unit after a number.
      return /\p{L}$/u.test(before) && (value === before + text || (hasLetters(text) && value === text + before));
    }
    const rest = unspaced(value).replace(unspaced(text), "");
    return rest !== unspaced(value) && hasWords(rest) && unspaced(before).includes(rest);
  }

  readBack(element: Element, strayed: boolean): Typed {
    const differs = this.isLost(element);
    const value = this.valueOf(element);
    const shown = this.boxes.length === 0 ? shownValue(element) : this.boxes.some(isSecretField) ? MASK : value;
    return {
      value: shown,
      differs,
      unchanged: differs && value === this.before,
      keptOld: differs && this.keptOld(element),
      wasEmpty: !this.before,
      strayed,
      isAlone: this.boxes.length === 0 && element.localName === "input",
    };
  }
}
