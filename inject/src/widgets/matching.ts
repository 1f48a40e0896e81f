// Which option a value means.

import { Refused } from "../act/refusal";
import { squeeze, words } from "../page/text";

export interface Named {
  text: string;
  value: string;
  parts?: string[];
}

export function fold(text: string): string {
  return squeeze(text).toLowerCase();
}

function withoutAccents(text: string): string {
  return fold(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}

/** The option whose text or value is the wanted one. */
export function exactMatch<T extends Named>(options: T[], wanted: string, id: string): T | undefined {
  const folded = fold(wanted);
  return firstOf(options, id, [
    (option) => option.text === wanted,
    (option) => option.value === wanted && (wanted !== "" || !option.parts),
    (option) => fold(option.text) === folded || (folded !== "" && fold(option.value) === folded),
  ]);
}

/**
 * The option that is the wanted text with something set apart from it, as "Germany +49" or "Paris, France".
 * More words make another name: "Sales" is not "Sales Manager".
 */
export function looseMatch<T extends Named>(options: T[], wanted: string, id: string): T | undefined {
  const plain = withoutAccents(wanted);
  if (!plain) return undefined;
  const isAddition = (rest: string): boolean => /^(?: [^\p{L}\p{N}]|[,:;] |[(（，、])/u.test(rest);
  const names = (text: string): boolean => {
    // A flag, a dialling code or a number may come first.
    const name = /^\p{L}/u.test(plain) ? text.replace(/^[^\p{L}]*[^\p{L}\p{N}]/u, "") : text;
    return name.startsWith(plain) && (name === plain || isAddition(name.slice(plain.length)));
  };
  return firstOf(options, id, [
    (option) => withoutAccents(option.text) === plain,
    (option) => names(withoutAccents(option.text)) || !!option.parts?.some((part) => withoutAccents(part) === plain),
  ]);
}

function firstOf<T extends Named>(options: T[], id: string, tests: ((option: T) => boolean)[]): T | undefined {
  for (const test of tests) {
    const found = options.filter(test);
    if (new Set(found.map((option) => `${option.value}\n${option.text}`)).size > 1) {
      const names = found.slice(0, 10).map(({ text, value }) => (value ? `${text} (${value})` : text));
      throw new Refused("ambiguous", `Several options of ${id} match: ${names.join(" | ")}. Give one, or its index.`);
    }
    if (found[0]) return found[0];
  }
  return undefined;
}

/** Whether a text has all the words of another, in a row. */
export function holdsWords(text: string, part: string): boolean {
  const wanted = words(part).join(" ");
  return wanted !== "" && ` ${words(text).join(" ")} `.includes(` ${wanted} `);
}
