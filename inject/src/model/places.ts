// Where a line is: the heading or group that a diff names, when the line alone does not tell.

import { hasLetters, squeeze } from "../page/text";
import { attribute, hasLikeBeside } from "../page/tree";
import { type Block, isEntity, type Line, textOf } from "./parts";
import { isRecord } from "./subject";

const MAX_TITLE = 60;
const MAX_LOOK_BACK = 400;
const NAMED_GROUPS = /^(group|region|list|listbox|table|grid|tree|tabpanel|radiogroup)$/;
const TITLED_GROUPS = /^(fieldset|table|details)$/;

const groupNames = new WeakMap<Block, string>();

/** The name of the nearest group that has one only for assistive technology, and so has no line to move past. */
export function groupName(block: Block | null): string {
  const unknown: Block[] = [];
  let box = block;
  for (; box && !groupNames.has(box); box = box.parent) unknown.push(box);
  let name = (box && groupNames.get(box)) ?? "";
  for (const inner of unknown.reverse()) {
    name = ownName(inner) || name;
    groupNames.set(inner, name);
  }
  return name;
}

function ownName({ element, role }: Block): string {
  const isGroup = NAMED_GROUPS.test(role) || /^(section|ul|ol)$/.test(element.localName);
  return isGroup ? squeeze(attribute(element, "aria-label")) : "";
}

export class Places {
  private headings: Line[] | undefined;

  constructor(private readonly lines: Line[]) {}

  /** Empty if the page has only one place that the line could be in. */
  under(line: Line): string {
    if (line.live || line.head?.tag === "h") return "";
    const heading = this.headingAbove(line);
    // A row's own first line is part of it.
    for (let box = isRecord(line) ? line.block.parent : line.block; box; box = box.parent) {
      if (heading && (box.lines[0]?.index ?? 0) <= heading.index && box.lines.includes(heading)) break;
      const title = titleOf(box, line) || ownName(box);
      if (title) return title;
    }
    return heading && this.hasRival(heading) ? textOf(heading) : "";
  }

  private headingAbove(line: Line): Line | undefined {
    this.headings ??= this.lines.filter((one) => one.head?.tag === "h");
    const above = this.headings.filter((one) => one.index < line.index).slice(-MAX_LOOK_BACK);
    return above.findLast((one) => sharesRegion(one, line) && !isClosedBefore(one, line));
  }

  /** The page's title says nothing, and nor does the only heading of a region. */
  private hasRival(heading: Line): boolean {
    const isRival = (other: Line): boolean =>
      other !== heading && sharesRegion(other, heading) && (heading.level !== 1 || other.level === 1);
    return this.headings?.some(isRival) ?? false;
  }
}

function sharesRegion(a: Line, b: Line): boolean {
  return a.region === b.region || (/^(main|form)$/.test(a.region) && /^(main|form)$/.test(b.region));
}

/** Whether a heading belongs to a section, card or column that has ended by a line. */
function isClosedBefore(heading: Line, line: Line): boolean {
  for (let box = heading.block.parent; box; box = box.parent) {
    if ((box.lines.at(-1)?.index ?? 0) >= line.index) return false;
    const isSection = /^(section|article|li)$/.test(nameOf(box));
    // A box that holds little more than the heading is its title bar.
    if (isSection || (box.lines.length > 1 && hasLikeBeside(box.element))) return true;
  }
  return false;
}

function nameOf(box: Block): string {
  return box.element.localName;
}

/** The text that names a box with no heading: a term, a legend, or the first line of one of several like boxes. */
function titleOf(box: Block, line: Line): string {
  if (nameOf(box) === "dd") return termOf(box, line);
  const [first, second] = box.lines;
  // A figure may stand above its name.
  const title = first === line && box.lines.length === 2 && !hasLetters(textOf(line)) ? second : first;
  if (!title || title === line || !(TITLED_GROUPS.test(nameOf(box)) || hasLikeBeside(box.element))) return "";
  const isPlain = title.head ? title.head.element.localName === "summary" : !title.parts.some(isEntity);
  const text = textOf(title);
  return isPlain && text.length <= MAX_TITLE && hasLetters(text) ? text : "";
}

function termOf(box: Block, line: Line): string {
  const term = box.parent?.lines.findLast((one) => one.index < line.index && nameOf(one.block) === "dt");
  return term ? textOf(term) : "";
}
