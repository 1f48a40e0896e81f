// What a control is about: the record of its row, or the text that leads up to it. These are guesses, which choose
// the words of ids. Whether an action is safe is decided without them.

import { pictureOf } from "../page/layout";
import { hasLetters, steady, words } from "../page/text";
import { hasLikeBeside } from "../page/tree";
import { fromCode } from "../read/guessed-names";
import { accessibleName } from "../read/names";
import { withoutSecrets } from "../read/secrets";
import { attributeOf, type Block, type Entity, entitiesOf, isEntity, type Line } from "./parts";

const WINDOW = 12;
const SMALL_SCOPE = 64;
// A text of this many words is a title or a summary, and no status.
const PHRASE = 3;

// Cells like these describe a record and change while it stays the same one.
const STATUS =
  /^(?:new|open|closed|pending|paid|unpaid|active|inactive|failed|done|completed?|running|queued|idle|ready|loading|saved|saving|draft|published|shipped|delivered|cancell?ed|approved|rejected|online|offline|away|busy|enabled|disabled|yes|no|true|false|on|off|ok|error|success|succeeded|refunded|processing|in progress|high|medium|low|today|yesterday|just now|select|selected|(?:# ?\w+|an? \w+) ago|# ?\w{1,7})\W*$/i;
const CODE = /^(?:#\d+|[A-Za-z]+[-_]\w*\d\w*)$/;

/** How closely two subjects are compared: by lead, by every name, or by everything. */
export const BY_LEAD = 1;
export const BY_NAMES = 2;
export const BY_EVERYTHING = 3;

export class Subject {
  private readonly prints: string[] = [""];
  private cachedNames: string[] | undefined;
  private cachedText: string | undefined;
  /** Set if its lead is a name from the markup, such as rows[3], which goes with a place and not with a record. */
  isLedByCode = false;
  /** The names of its links that show only an icon. */
  icons: string[] = [];

  /**
   * @param atoms the texts of the record
   * @param setting the heading and region around it
   * @param firm whether the atoms surely describe the control, and do not merely stand near it
   * @param rank the place of its row in the list, from 1, or 0 outside a row
   * @param card more text that tells it from others, and gives no words to ids
   */
  constructor(
    readonly atoms: string[],
    readonly setting: string,
    readonly firm: boolean,
    private readonly rank = 0,
    private readonly card = "",
  ) {}

  get isOfRow(): boolean {
    return this.rank > 0;
  }

  get text(): string {
    this.cachedText ??= [...this.atoms, this.card].join("\n");
    return this.cachedText;
  }

  /** The texts that name the record, without their measures. */
  get names(): string[] {
    this.cachedNames ??= this.atoms.map((atom) => steady(withoutSecrets(atom))).filter(isName);
    return this.cachedNames;
  }

  get lead(): string {
    return this.names[0] ?? this.unnumbered()[0] ?? "";
  }

  print(level: number): string {
    this.prints[level] ??= this.detailsAt(level).join("\n");
    return this.prints[level];
  }

  /** Whether most of what named the record is different, or a whole phrase of it, though the lead is not. */
  isMostlyUnlike(other: Subject): boolean {
    const lost = this.names.filter((name) => !other.names.includes(name));
    if (lost.length >= 2 && lost.length > this.names.length / 2) return true;
    const gained = other.names.filter((name) => !this.names.includes(name)).map(words);
    const isReplaced = (phrase: string[]): boolean =>
      phrase.length >= PHRASE && 2 * phrase.filter((word) => gained.flat().includes(word)).length < phrase.length;
    return gained.some((phrase) => phrase.length >= PHRASE) && lost.map(words).some(isReplaced);
  }

  /** Whether it is the other with something added, as a row's actions or a tooltip are under the pointer. */
  addsTo(other: Subject): boolean {
    const kept = this.atoms.filter((atom) => other.atoms.includes(atom));
    return kept.length > 0 && kept.length < this.atoms.length && kept.join("\n") === other.atoms.join("\n");
  }

  equals(other: Subject): boolean {
    return this.setting === other.setting && this.text === other.text;
  }

  private detailsAt(level: number): string[] {
    if (level === BY_EVERYTHING) return [this.print(BY_NAMES), ...this.unnumbered(), this.card];
    if (level === BY_NAMES) return [this.print(BY_LEAD), ...this.names, this.setting];
    const isKey = (atom: string, i: number): boolean => i === 0 && /^\d+$/.test(atom) && Number(atom) !== this.rank;
    // Every row may begin with the same icon.
    const lead = this.names.find((name) => !this.icons.includes(name)) ?? this.lead;
    return [lead, ...this.atoms.filter((atom, i) => CODE.test(atom) || isKey(atom, i))];
  }

  /** A small number in front is a position, which moves when the list changes. */
  private unnumbered(): string[] {
    return this.atoms.length > 1 && /^\d{1,3}\.?$/.test(this.atoms[0] ?? "") ? this.atoms.slice(1) : this.atoms;
  }
}

function isName(text: string): boolean {
  return hasLetters(text) && !STATUS.test(text);
}

export function isRecord(line: Line): boolean {
  return line.head?.kind === "row" || line.head?.kind === "header";
}

/** The subject of a row and of all that is in it. */
export function recordSubject(line: Line, heading: string, rank: number): Subject {
  // A label that every row has, such as Edit, must not lead.
  const verbs = line.parts.flatMap((part) =>
    typeof part !== "string" && isGeneric(part, line.atoms.length === 1) ? [part.label] : [],
  );
  const atoms = verbs.length > 0 ? line.atoms.filter((atom) => !verbs.includes(atom)) : line.atoms;
  const key = line.block.element.getAttribute("data-id") ?? "";
  // With no name of its own, a row is told from the others by its buttons.
  const labels = atoms.some(isName) ? [] : entitiesOf(line).map(({ label }) => label);
  const subject = new Subject(key && atoms.length === 0 ? [key] : atoms, heading, true, rank, labels.join("\n"));
  const box = line.parts.find(isEntity);
  subject.icons = entitiesOf(line).flatMap(({ tag, element, label }) =>
    tag === "link" && !element.textContent?.trim() ? [label] : [],
  );
  subject.isLedByCode = !!box && box.tag !== "link" && box.label === atoms[0] && box.label === fromCode(box.element);
  return subject;
}

/** A link that is only a style's picture, and has no name but what the code calls that. */
function isBareIcon({ tag, element }: Entity): boolean {
  if (tag !== "link" || element.firstElementChild || element.textContent?.trim()) return false;
  return pictureOf(element) !== "" && accessibleName(element, "link") === "";
}

function isGeneric(entity: Entity, isAlone: boolean): boolean {
  if (isBareIcon(entity)) return !isAlone;
  const saysWhatItDoes = /^select(ed)?\b/i.test(entity.label) || entity.element.getAttribute("title") === entity.label;
  if (entity.tag === "chk" && saysWhatItDoes) return !isAlone;
  return /^(edit|view|delete|remove|open|details|select( row)?|avatar|toggle)$/i.test(entity.label);
}

/** The subject of an entity that is in no row. */
export function looseSubject(entity: Entity, line: Line, all: Line[], heading: string): Subject {
  const setting = `${line.region} ${heading}`;
  const beside =
    line.parts.length > 0 && line.head !== entity ? line.atoms.filter((atom) => atom !== entity.label) : [];
  if (beside.length > 0) return new Subject(beside, setting, true);
  let scope: Block | null = line.block;
  while (
    scope &&
    scope.lines.length <= SMALL_SCOPE &&
    !scope.lines.some((other) => other !== line && other.parts.length > 0)
  ) {
    scope = scope.parent;
  }
  const pool = scope && scope.lines.length <= SMALL_SCOPE && scope.lines.includes(line) ? scope.lines : all;
  const at = pool === all ? line.index : pool.indexOf(line);
  const before: string[] = [];
  for (let i = at - 1; i >= 0 && i >= at - WINDOW; i--) {
    const other = pool[i] as Line;
    if (other.head?.tag === "h") return new Subject([other.head.label], setting, true);
    if (other.head?.label === entity.label || isRecord(other)) break;
    if (other.parts.length > 0 && !other.live) before.unshift(...other.atoms);
  }
  if (pool === all && heading) return new Subject([heading], setting, false);
  const after = before.length > 0 || pool === all ? [] : textAfter(entity, pool.slice(at + 1));
  const card = scope && pool !== all && hasLikeBeside(scope.element) ? pool : undefined;
  // A card that a person writes in, such as a notebook's cell, is known by its node and not by its text.
  const firm = line.region === "dialog" || (!!card && !card.some((other) => entitiesOf(other).some(isEditor)));
  return new Subject([...before, ...after], setting, firm, 0, card && textOfCard(card));
}

const cardTexts = new WeakMap<Line[], string>();

function textOfCard(lines: Line[]): string {
  const text = cardTexts.get(lines) ?? lines.flatMap((line) => line.atoms).join("\n");
  cardTexts.set(lines, text);
  return text;
}

export function isEditor(entity: Entity): boolean {
  return entity.tag === "inp" && /^(multiline|code)$/.test(attributeOf(entity, "type"));
}

/** The first text that follows an entity, unless another record has begun by then. */
function textAfter(entity: Entity, following: Line[]): string[] {
  for (const line of following) {
    if (isRecord(line) || entitiesOf(line).some((other) => other.label === entity.label)) break;
    if (line.parts.length > 0) return line.atoms;
  }
  return [];
}
