// Sizes and positions for a screenshot.
import { accepts } from "../act/aim";
import { surfacesOf } from "../act/surface";
import type { Model } from "../model/model";
import { type Entity, entitiesOf, isControl } from "../model/parts";
import { boxOf, linesInView } from "../model/viewport";
import { elementAt } from "../page/tree";
import type { Label, Surface, SurfaceRequest } from "../protocol";

const MAX_LABELS = 1000;

export function surfaceOf(model: Model, request: SurfaceRequest): Surface {
  const lines =
    request.controls === "all" ? model.lines : request.controls === "viewport" ? linesInView(model.lines) : [];
  const acts = (entity: Entity): boolean =>
    isControl(entity) || entity.attrs.includes("clickable") || entity.tag === "canvas";
  const root = document.scrollingElement ?? document.documentElement;
  return {
    viewport: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
    width: Math.max(root.scrollWidth, innerWidth),
    height: Math.max(root.scrollHeight, innerHeight),
    ratio: devicePixelRatio,
    controls: lines.flatMap(entitiesOf).filter(acts).slice(0, MAX_LABELS).flatMap(labelOf),
  };
}

function labelOf({ id, element }: Entity): Label[] {
  const { x, y, width, height } = boxOf(surfacesOf(element)[0] ?? element);
  const hit = elementAt(x + width / 2, y + height / 2);
  const covered = hit !== null && !accepts(hit, element) && !element.contains(hit) && !hit.contains(element);
  return covered ? [] : [{ text: id, box: { x, y, width, height } }];
}
