// The words of an id.

import { steady, words } from "../page/text";
import { withoutSecrets } from "../read/secrets";
import { groupBy } from "./group-by";
import type { Entity } from "./parts";
import { isRecord } from "./subject";

const MAX_WORDS = 3;
const MAX_WORD = 16;
// Scripts without spaces pack more into each character.
const MAX_DENSE_WORD = 8;
// Only the server knows which of these are tokens, and it cannot mask an id.
const KEY_LIKE = /^(?=.*[a-z]\d+[a-z]).{12}/;
const MAX_KEY_START = 5;
const PREFIXES = new Map([
  ["link", "lnk"],
  ["h", "hd"],
]);

const SYMBOLS: [string, string][] = [
  ["×✕✖", "close"],
  ["+", "plus"],
  ["-−", "minus"],
  ["<‹«←", "previous"],
  [">›»→", "next"],
];

type Named = Pick<Entity, "label" | "subject">;

function idWords(text: string, limit: number): string[] {
  return words(withoutSecrets(text).slice(0, 200))
    .slice(0, limit)
    .map((word) => (word.length <= MAX_DENSE_WORD ? word : [...word].slice(0, roomFor(word)).join("")));
}

function roomFor(word: string): number {
  if (/[\u0e00-\uffff]/.test(word)) return MAX_DENSE_WORD;
  return KEY_LIKE.test(word) ? MAX_KEY_START : MAX_WORD;
}

export function slug(prefix: string, text: string, fallback: string): string {
  const calm = idWords(steady(withoutSecrets(text)), MAX_WORDS);
  const chosen = calm.length > 0 ? calm : idWords(text, MAX_WORDS);
  return [prefix, ...(chosen.length > 0 ? chosen : [fallback])].join("-");
}

export function isRow(entity: Entity): boolean {
  return entity.kind === "row" || entity.kind === "header";
}

export function baseId(entity: Entity): string {
  if (isRow(entity)) return slug("row", entity.subject?.lead ?? "", "item");
  const symbol =
    entity.label.length === 1 ? SYMBOLS.find(([symbols]) => symbols.includes(entity.label))?.[1] : undefined;
  return slug(PREFIXES.get(entity.tag) ?? entity.tag, entity.label, symbol ?? (entity.role || "item"));
}

/** The id that a control of a row would have if the other rows had its like. */
export function qualifiedId(entity: Entity): string {
  const base = baseId(entity);
  return entity.id === base && entity.line && isRecord(entity.line) ? extended(base, leadWords(entity)) : entity.id;
}

function extended(base: string, extra: string[]): string {
  const own = base.split("-");
  return [base, ...extra.filter((word) => !own.includes(word))].join("-");
}

/** Chooses, for entities that would share a base id, the words that tell each from the others. */
export class Distinguisher {
  private readonly leadCounts = new Map<string, number>();
  private wordCounts: Map<string, number> | undefined;
  private byNumber: Map<string | undefined, Entity[]> | undefined;
  private readonly oneTarget: boolean;

  constructor(private readonly rivals: Entity[]) {
    const href = rivals[0]?.href;
    this.oneTarget = !!href && href.length > 1 && rivals.length > 1 && rivals.every((entity) => entity.href === href);
    for (const entity of rivals) {
      const lead = leadWords(entity).join("-");
      this.leadCounts.set(lead, (this.leadCounts.get(lead) ?? 0) + 1);
    }
  }

  /** The best id. A number is added to it if it is taken. */
  idFor(entity: Entity, base: string, isFree: (id: string) => boolean): string {
    // Links that all go to one place need no telling apart.
    if (this.oneTarget || /^(h|img|alert)$/.test(entity.tag)) return base;
    const own = new Set(base.split("-"));
    const extend = (extra: string[]): string => extended(base, extra);
    const lead = leadWords(entity);
    const labelsDiffer =
      this.rivals.length > 1 && entity.label !== this.rivals[entity === this.rivals[0] ? 1 : 0]?.label;
    const fromLabel = labelsDiffer ? this.rareWord(idWords(entity.label, 30)) : undefined;
    if (fromLabel) return extend([fromLabel]);
    const leadSuffices = !isRow(entity) && lead.length > 0 && this.leadCounts.get(lead.join("-")) === 1;
    if (leadSuffices && isFree(extend(lead))) return extend(lead);
    if (leadSuffices) return extend([...lead, ...this.rest(entity, own, lead)]);
    const rest = this.rest(entity, own, lead);
    if (rest.length > 0) return extend([...(isRow(entity) ? [] : lead.slice(0, 2)), ...rest]);
    return extend(this.leadCounts.size > 1 ? lead : []);
  }

  private rest(entity: Entity, own: Set<string>, lead: string[]): string[] {
    const rare = this.rareWord(allWords(entity).filter((word) => !own.has(word) && !lead.slice(0, 2).includes(word)));
    const word = rare && /\D/.test(rare) ? rare : (this.ownNumber(entity) ?? rare);
    return word ? [word] : [];
  }

  /** The number of a record. Any other in its id, such as a counter or a date's day, would be taken for that. */
  private ownNumber(entity: Entity): string | undefined {
    this.byNumber ??= groupBy(this.rivals, numberOf);
    const number = numberOf(entity);
    return this.byNumber.get(number)?.length === 1 ? number : undefined;
  }

  private rareWord(among: string[]): string | undefined {
    if (!this.wordCounts) {
      const counts = new Map<string, number>();
      for (const rival of this.rivals) {
        for (const word of new Set(allWords(rival))) counts.set(word, (counts.get(word) ?? 0) + 1);
      }
      this.wordCounts = counts;
    }
    return among.find((word) => this.wordCounts?.get(word) === 1);
  }
}

/** Whether the words that an id took from its record are still in the record. */
export function stillFits(was: Named & { id: string }, is: Named): boolean {
  const [before, now] = [was.subject, is.subject];
  if (!before || !now || (before.setting === now.setting && steady(before.text) === steady(now.text))) return true;
  const own = idWords(was.label, 30);
  const [offered, present] = [allWords(was), words([now.text, now.setting, ...allWords(is)].join(" "))];
  const borrowed = was.id.split("-").filter((word, i) => i > 0 && !own.includes(word) && offered.includes(word));
  return borrowed.every((word) => present.includes(word));
}

function numberOf(entity: Entity): string | undefined {
  return entity.subject?.isOfRow ? entity.subject.atoms.slice(0, 2).find((atom) => /^\d{1,9}$/.test(atom)) : undefined;
}

function leadWords(entity: Entity): string[] {
  return idWords(entity.subject?.lead ?? "", MAX_WORDS);
}

function allWords(entity: Named): string[] {
  const { names = [], atoms = [], setting = "" } = entity.subject ?? {};
  return idWords([entity.label, ...names, ...atoms, setting].join(" "), 40);
}
