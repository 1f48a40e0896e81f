import { auditContrast } from "../appearance/contrast";
import { Themer } from "../appearance/theme";
import { Charts } from "../charts/charts";
import { EditorSearch } from "../editors/search";
import { canvasOf } from "../inspect/canvas";
import { healthOf } from "../inspect/health";
import { markupOf } from "../inspect/markup";
import { ProgressFinder } from "../inspect/progress";
import { render } from "../inspect/rendered";
import { surfaceOf } from "../inspect/surface";
import { Unfolding } from "../inspect/unfolding";
import { windowsIn } from "../inspect/windows";
import { extentOf } from "../model/lookup";
import type { ContentMethods } from "../protocol";
import { elementOrBody, type Services } from "./services";

export function contentMethods({ live, targets }: Services): ContentMethods {
  const { model } = live;
  const progress = new ProgressFinder(model, targets);
  const themer = new Themer(model);
  const editors = new EditorSearch(model);
  const unfolding = new Unfolding(model);
  const charts = new Charts(model, targets);
  return {
    render: ({ id, article }) =>
      render(id ? extentOf(targets.resolve(id), model) : [elementOrBody(targets, id)], article ?? false),
    markup: (request) => markupOf(elementOrBody(targets, request.id), request),
    windows: ({ id }) => windowsIn(model, id ? extentOf(targets.resolve(id), model) : undefined),
    hasNewEditor: () => editors.isNearDue(),
    nodeOfHiddenEditor: (needed) => editors.nextDeep(needed),
    surface: (request) => surfaceOf(model, request),
    overflow: (leastArea) => unfolding.overflow(leastArea),
    scrollBack: () => unfolding.scrollBack(),
    scrollThrough: (limit) => unfolding.scrollThrough(limit),
    chart: ({ id }) => charts.open(id),
    tooltip: () => charts.tooltip(),
    canvas: ({ id }) => canvasOf(id, targets),
    progress: ({ id }) => (id ? [progress.of(id)] : progress.all()),
    health: healthOf,
    theme: () => themer.read(),
    applyTheme: (request) => themer.apply(request),
    contrast: (request) => auditContrast(model, targets, request),
  };
}
