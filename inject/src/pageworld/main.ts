// What must run in the page's own world, where its variables are. It is sent for each call and leaves no global.
import type { PageWorldMethods } from "../protocol";
import { sceneOf } from "./canvas/scene";
import { answerForEditors } from "./editors/answering";
import { replaceFilePicker } from "./file-picker";
import { toJson } from "./json";
import { fetchedFile, viewedFile } from "./pdf";

const MAX_THROWN = 20_000;

const methods: PageWorldMethods = {
  run: (value: unknown, element) => (typeof value === "function" ? value(element) : value),
  replaceFilePicker,
  scene: (objects: object[] | null, canvas) => sceneOf(objects, canvas as HTMLCanvasElement),
  answerForEditors,
  viewedFile,
  fetchedFile,
};

export async function call(method: keyof PageWorldMethods, value: never, element?: Element): Promise<string> {
  try {
    return toJson(await methods[method](value, element));
  } catch (error) {
    const text = (error as Error | undefined)?.stack ?? error;
    throw typeof text === "string" && text.length > MAX_THROWN ? text.substring(0, MAX_THROWN) : error;
  }
}
