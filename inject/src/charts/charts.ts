// The chart that get_table is reading, and the tooltips that the pointer brings up over it.

import { Refused } from "../act/refusal";
import type { Targets } from "../act/targets";
import { nextFrame, nextTask } from "../act/waiting";
import { svgParts } from "../inspect/svg-text";
import type { Model } from "../model/model";
import { inSight } from "../page/layout";
import { squeeze } from "../page/text";
import { closest, elementAt, isElement } from "../page/tree";
import type { Chart, Point } from "../protocol";
import { type Candidate, candidatesIn } from "../tables/finding";
import { TABLES } from "../tables/rows";
import { isChart, MAX_VALUES, valuesOf } from "./values";

const MAX_POINTS = 200;
const STEPS_ACROSS = 60;
const MAX_TOOLTIP = 1000;
const MAX_CHANGED = 2000;
const TOOLTIP_MS = 120;
const WATCH_MS = 60_000;
// How far outside a chart its tooltip may lie.
const REACH = 60;

export class Charts {
  private watched: { chart: Element; changed: Set<Element>; before: Set<string>; last: string } | undefined;
  private observer: MutationObserver | undefined;

  constructor(
    private readonly model: Model,
    private readonly targets: Targets,
  ) {}

  async open(id: string): Promise<Chart> {
    const chart = this.find(id);
    const values = valuesOf(chart);
    if (values)
      return { ...values, rows: values.rows.slice(0, MAX_VALUES), points: [], cut: values.rows.length > MAX_VALUES };
    chart.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    await nextFrame();
    this.watch(chart);
    const points = pointsOn(chart);
    return { source: "", header: [], rows: [], points: points.slice(0, MAX_POINTS), cut: points.length > MAX_POINTS };
  }

  /** A tooltip may follow the pointer late, so one that is still the last is given a moment. */
  async tooltip(): Promise<string[]> {
    const { watched } = this;
    if (!watched) return [];
    const deadline = performance.now() + TOOLTIP_MS;
    for (;;) {
      await nextFrame().then(nextTask);
      const boxes = new Set([...watched.changed].flatMap((changed) => tooltipAround(changed, watched.chart) ?? []));
      const texts = [...boxes].map(linesIn).filter((lines) => lines.some((line) => !watched.before.has(line)));
      const lines = texts.sort((a, b) => b.join().length - a.join().length)[0] ?? [];
      if ((lines.length === 0 || lines.join() === watched.last) && performance.now() < deadline) continue;
      watched.last = lines.join();
      return lines;
    }
  }

  private find(id: string): Element {
    const named = id ? this.targets.resolve(id).element : undefined;
    const area = (element: Element): number => element.clientWidth * element.clientHeight;
    const drawings = this.model.query("svg,canvas").filter((drawing) => {
      if (!inSight(drawing) || (named && !named.contains(drawing) && !drawing.contains(named))) return false;
      return isChart(drawing) || drawing === named;
    });
    // A legend may look like a list.
    const isTable = ({ root, weight }: Candidate): boolean =>
      (weight >= 2 || root.matches(TABLES)) &&
      (named?.contains(root) ?? true) &&
      root.clientHeight > 20 &&
      !drawings.some(
        (drawing) => drawing.parentElement?.contains(root) && !root.matches(TABLES) && overlaps(root, drawing),
      );
    if (!drawings.some((drawing) => drawing.contains(named ?? null)) && candidatesIn(this.model).some(isTable))
      throw new Refused("ambiguous", "There is a table there too.");
    const [largest] = drawings.sort((a, b) => area(b) - area(a));
    if (!largest) throw new Refused("not_found", "There is no chart there.");
    return largest;
  }

  private watch(chart: Element): void {
    const changed = new Set<Element>();
    this.observer?.disconnect();
    const observer = new MutationObserver((records) => {
      for (const node of records.flatMap(({ target, addedNodes }) => [target, ...addedNodes])) {
        const element = isElement(node) ? node : node.parentElement;
        if (changed.size >= MAX_CHANGED) changed.clear();
        if (element) changed.add(element);
      }
    });
    for (const root of this.model.roots)
      observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    setTimeout(() => observer.disconnect(), WATCH_MS);
    this.observer = observer;
    this.watched = { chart, changed, before: new Set(linesIn(chart)), last: "" };
  }
}

/** The middle of each mark. A line has none, and is followed from side to side. */
function pointsOn(chart: Element): Point[] {
  const frame = chart.getBoundingClientRect();
  const marks = [...chart.querySelectorAll("rect,circle,ellipse,path,polygon,use")]
    .slice(0, MAX_VALUES)
    .filter((mark) => {
      const { width, height } = mark.getBoundingClientRect();
      const isBackdrop = width > frame.width * 0.75 && height > frame.height * 0.6;
      return (
        width * height > 0 && !isBackdrop && getComputedStyle(mark).fill !== "none" && !mark.closest("defs,clipPath")
      );
    });
  const across = Array.from({ length: marks.length < 3 ? STEPS_ACROSS : 0 }, (_, i) => ({
    x: frame.left + (frame.width * (i + 0.5)) / STEPS_ACROSS,
    y: frame.top + frame.height / 2,
  }));
  const isClear = ({ x, y }: Point): boolean => chart.parentElement?.parentElement?.contains(elementAt(x, y)) ?? false;
  const points = [...marks.map(pointIn), ...across].filter(isClear).sort((a, b) => a.x - b.x || a.y - b.y);
  return points.filter((point, i) => point.x !== points[i - 1]?.x || point.y !== points[i - 1]?.y);
}

/** The middle of a slice's box may lie outside the slice. */
function pointIn(mark: Element): Point {
  const { x, y, width, height } = mark.getBoundingClientRect();
  const shares = [0.5, 0.3, 0.7, 0.1, 0.9];
  const points = shares.flatMap((across) => shares.map((down) => ({ x: x + width * across, y: y + height * down })));
  const hit = mark.localName === "path" ? points.find((point) => elementAt(point.x, point.y) === mark) : undefined;
  return hit ?? { x: x + width / 2, y: y + height / 2 };
}

/** A small box that floats over the chart, or a group inside it. */
function tooltipAround(changed: Element, chart: Element): Element | undefined {
  const floats = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position);
  const isGroup = (element: Element): boolean =>
    element.matches("g,text") && (element.parentElement === chart || element.hasAttribute("transform"));
  const inside = chart.contains(changed);
  const box = closest(
    changed,
    (outer) => outer.contains(chart) || (inside ? isGroup(outer) : floats(outer) || outer.role === "tooltip"),
  );
  if (!box || box.contains(chart) || !box.checkVisibility({ visibilityProperty: true })) return undefined;
  return overlaps(box, chart, REACH) && (box.textContent?.length ?? 0) <= MAX_TOOLTIP ? box : undefined;
}

function overlaps(one: Element, other: Element, reach = 0): boolean {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.left < b.right + reach && a.right > b.left - reach && a.top < b.bottom + reach && a.bottom > b.top - reach;
}

function linesIn(box: Element): string[] {
  const parts = box instanceof SVGElement ? svgParts(box) : [box];
  const texts = parts.map((part) => (typeof part === "string" ? part : ((part as HTMLElement).innerText ?? "")));
  return texts
    .flatMap((text) => text.split("\n"))
    .map(squeeze)
    .filter(Boolean);
}
