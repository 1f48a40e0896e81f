// The extractor's end of the line to the objects behind editors and terminals.

import { ANSWER, QUESTION, type Questions } from "./messages";

/** Nothing is answered until the server has found the element's object, or if there is none. */
export function ask<Name extends keyof Questions>(
  element: Element,
  name: Name,
  ...args: Parameters<Questions[Name]>
): ReturnType<Questions[Name]> | undefined {
  let answer: ReturnType<Questions[Name]> | undefined;
  const hear = (event: Event): void => {
    try {
      answer = JSON.parse((event as CustomEvent<string>).detail);
    } catch {
      // A page can only spoil the account of its own editor.
    }
  };
  element.addEventListener(ANSWER, hear);
  element.dispatchEvent(new CustomEvent(QUESTION, { detail: JSON.stringify([name, ...args]), composed: true }));
  element.removeEventListener(ANSWER, hear);
  return answer;
}
