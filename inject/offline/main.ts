// Runs the real model on HTML text, with linkedom as the DOM.
import { parseHTML } from "linkedom/worker";
import { wireLine } from "../src/model/items";
import { Model } from "../src/model/model";

export function extract(html) {
  globalThis.document = parseHTML(html).document;
  const model = new Model();
  model.refresh();
  return JSON.stringify({
    full: true,
    keys: model.lines.map((line) => line.key),
    lines: model.lines.map((line) => wireLine(line)),
  });
}
