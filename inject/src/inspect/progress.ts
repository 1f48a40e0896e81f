// Bars, percentages, spinners and busy regions.

import type { Targets } from "../act/targets";
import { entityOf, linesWithin } from "../model/lookup";
import type { Model } from "../model/model";
import { slug } from "../model/naming";
import { type Line, textOf } from "../model/parts";
import { looksBusy, shorten, squeeze } from "../page/text";
import { attribute, contains } from "../page/tree";
import type { Progress } from "../protocol";
import { accessibleName } from "../read/names";

const MAX_FOUND = 20;
// Longer text is prose that happens to hold a number.
const MAX_TEXT = 80;
const BARS = "progress,[role=progressbar],[class*=progress i][style*=width],[class*=progress i]>[style*=width]";
const SPINNERS = "[class*=spinner i],[class*=loader i],[class~=loading i],[class*=-spin i]";
const PERCENT = /(?<![\d.,])(\d{1,3}(?:[.,]\d+)?) ?%/;
const COUNT = /\b(\d[\d,]*) ?(?:of|\/) ?(\d[\d,]*)\b/;
const WORK = /ing\b|\b(step|done|complete\w*|processed|uploaded|finished|files?)\b/i;

function percentInText(text: string): number | undefined {
  const stated = PERCENT.exec(text)?.[1];
  const [done = 0, all = 0] = (WORK.test(text) ? (COUNT.exec(text)?.slice(1) ?? []) : []).map((n) =>
    Number(n.replaceAll(",", "")),
  );
  const percent = stated ? Number(stated.replace(",", ".")) : (100 * done) / all;
  return percent <= 100 ? percent : undefined;
}

function percentOfBar(bar: Element): number | undefined {
  if (bar instanceof HTMLProgressElement) return bar.position < 0 ? undefined : bar.position * 100;
  if (bar.hasAttribute("aria-valuenow")) {
    const value = (name: string, usual: number): number => Number(bar.getAttribute(`aria-value${name}`) ?? usual);
    const percent = (100 * (value("now", 0) - value("min", 0))) / (value("max", 100) - value("min", 0));
    return Number.isFinite(percent) ? percent : undefined;
  }
  const filled = [bar, bar.firstElementChild].map((part) => (part as HTMLElement | null)?.style?.width ?? "");
  return filled.map(percentInText).findLast((percent) => percent !== undefined);
}

export class ProgressFinder {
  constructor(
    private readonly model: Model,
    private readonly targets: Targets,
  ) {}

  /** Bars come first, since they are the surest sign. */
  all(): Progress[] {
    const bars = this.shown(BARS);
    const inBars = new Set(bars.flatMap((bar) => linesWithin(this.model, bar)).filter((line) => line.head));
    const spinning = [...this.model.roots].flatMap((root) => root.getAnimations()).filter(spins);
    const spinners = new Set([
      ...this.shown(SPINNERS),
      ...spinning.flatMap((animation) => (animation.effect as KeyframeEffect).target ?? []),
    ]);
    return [
      ...bars.map((bar) => this.ofElement(bar, "bar")),
      ...this.model.lines
        .filter((line) => !inBars.has(line) && tellsProgress(line))
        .slice(0, MAX_FOUND)
        .map((line) => this.ofLine(line)),
      ...outermost([...spinners]).map((spinner) => this.ofElement(spinner, "spinner")),
      ...this.shown("[aria-busy=true]").map((region) => this.ofElement(region, "busy")),
    ].slice(0, MAX_FOUND);
  }

  of(id: string): Progress {
    const { element } = this.targets.resolve(id);
    const bar = element.matches(BARS) ? element : element.querySelector(BARS);
    const label = shorten(squeeze((element as HTMLElement).innerText ?? ""), MAX_TEXT);
    return { id, kind: bar ? "bar" : "text", label, percent: (bar && percentOfBar(bar)) ?? percentInText(label) };
  }

  private shown(selector: string): Element[] {
    const found = this.model.query(selector);
    return outermost(
      found.filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true })),
    );
  }

  private ofElement(element: Element, kind: string): Progress {
    const label = shorten(accessibleName(element, "progressbar"), MAX_TEXT);
    const id = entityOf(this.model, element)?.id ?? this.targets.pin(element, slug("elt", label, kind), "");
    return { id, kind, label, percent: kind === "bar" ? percentOfBar(element) : undefined };
  }

  private ofLine(line: Line): Progress {
    const label = textOf(line);
    return { id: this.targets.idForLine(line), kind: "text", label, percent: percentInText(label) };
  }
}

function tellsProgress(line: Line): boolean {
  const text = textOf(line);
  return text.length <= MAX_TEXT && line.parts.length > 0 && (looksBusy(text) || percentInText(text) !== undefined);
}

function spins(animation: Animation): boolean {
  const effect = animation.effect as KeyframeEffect | null;
  if (
    effect?.getTiming().iterations !== Number.POSITIVE_INFINITY ||
    attribute(effect.target as Element, "role") === "img"
  )
    return false;
  return effect.getKeyframes().some((frame) => frame.rotate || String(frame.transform).includes("rotate"));
}

function outermost(elements: Element[]): Element[] {
  const few = elements.slice(0, 5 * MAX_FOUND);
  return few
    .filter((element) => !few.some((other) => other !== element && contains(other, element)))
    .slice(0, MAX_FOUND);
}
