// What must run in the page's own world, where its variables are. It is sent for each call and leaves nothing behind.
import type { PageWorldMethods } from "../protocol";
import { sceneOf } from "./canvas/scene";
import { toJson } from "./json";

const methods: PageWorldMethods = {
  run: (value: unknown, element) => (typeof value === "function" ? value(element) : value),
  scene: (objects: object[] | null, canvas) => sceneOf(objects, canvas as HTMLCanvasElement),
};

export async function call(method: keyof PageWorldMethods, value: never, element?: Element): Promise<string> {
  return toJson(await methods[method](value, element));
}
