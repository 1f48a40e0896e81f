// Finds the option for a value, wherever it is: drawn, behind a filter, further down or under a branch.

import { type OptionList, scrollerOf } from "./list";
import { exactMatch, fold, looseMatch } from "./matching";
import { type Option, takesSeveral } from "./options";
import { followPath, splitPath } from "./paths";
import { NoSuchOption, type Procedure } from "./steps";

const SHORT_QUERY = 2;

export class Search {
  private mayHoldMore = false;

  constructor(
    private readonly list: OptionList,
    private readonly wanted: string,
  ) {}

  private readonly exact = (options: Option[]): Option | undefined =>
    exactMatch(options, this.wanted, this.list.field.id);

  /** Looks where the option most likely is. With `mayCreate`, it also takes the list's offer to make it. */
  *first(mayCreate: boolean): Procedure<Option | undefined> {
    const { list, wanted } = this;
    yield* list.open();
    const drawn = list.options();
    const found = this.exact(drawn);
    if (found) return found;
    const path = splitPath(wanted);
    const isFlat = drawn.every((option) => option.role === "option") && !exactMatch(drawn, path[0] ?? "", "");
    if (path.length > 1 && !isFlat) return yield* followPath(list, path);
    if (!list.searchBox()) return yield* this.among();
    this.mayHoldMore = scrollerOf(drawn) !== null;
    yield* list.filter(wanted);
    const creates = mayCreate || takesSeveral(list.options());
    return (yield* this.among()) ?? (creates ? list.options().find(this.offersToCreate) : undefined);
  }

  /** A filter may go by other words than the options show. What turns up is also what a refusal offers. */
  *further(): Procedure<Option | undefined> {
    const { list, wanted } = this;
    const start = [...wanted].slice(0, SHORT_QUERY).join("");
    for (const query of new Set([wanted.split(/[\s,(]/)[0] || wanted, start])) {
      if (query === wanted) continue;
      yield* list.open();
      if (!list.searchBox()) return undefined;
      yield* list.filter(query);
      const found = yield* this.among();
      if (found) return found;
    }
    if (!this.mayHoldMore) return undefined;
    yield* list.popup.leave(true);
    yield* list.open();
    return yield* this.among();
  }

  /** Looks through all that the list holds now. */
  private *among(): Procedure<Option | undefined> {
    const { list } = this;
    const seen = new Map<string, Option>();
    const found = yield* list.scan((options) => {
      for (const option of options) seen.set(`${option.value}\n${option.text}`, option);
      return this.exact(options);
    });
    if (found || list.isCutShort) return found;
    const near = looseMatch([...seen.values()], this.wanted, list.field.id);
    const isIt = (options: Option[]): Option | undefined => options.find((option) => option.text === near?.text);
    return near && (isIt(list.options()) ?? (yield* list.scan(isIt)));
  }

  /** Such an option quotes what was typed. */
  private readonly offersToCreate = (option: Option): boolean =>
    option.role === "option" && /["“„«']\s?(.*?)\s?["”“»']/.exec(fold(option.text))?.[1] === fold(this.wanted);

  lack(): NoSuchOption {
    const { list } = this;
    const options = [...list.offered.values()];
    // Beside real options, a row with no role is a message such as "No results".
    const real = options.some((option) => option.role) ? options.filter((option) => option.role) : options;
    const lack = new NoSuchOption(
      this.wanted,
      real.map((option) => option.text),
    );
    if (list.isCutShort) lack.remark = "The list is too long to look through to its end.";
    else if (real.some(({ element }) => element.matches("[aria-expanded=false],[aria-haspopup]")))
      lack.remark = 'For an option under another, give a path such as "A > B".';
    return lack;
  }
}

export function* optionAt(list: OptionList, index: number): Procedure<Option | undefined> {
  yield* list.open();
  const seen = new Map<string, number>();
  return yield* list.scan((options) => {
    const isWhole = seen.size === 0;
    if (isWhole && options[index]) return options[index];
    for (const { text } of options) if (!seen.has(text)) seen.set(text, seen.size);
    return options.find((option) => seen.get(option.text) === index);
  });
}
