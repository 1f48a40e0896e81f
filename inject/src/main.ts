// The extractor's entry: one function that the driver calls with a method, a request and any nodes.

import { Refused } from "./act/refusal";
import { contentMethods } from "./methods/content";
import { developmentMethods } from "./methods/development";
import { formMethods } from "./methods/forms";
import { inputMethods } from "./methods/input";
import { modelMethods } from "./methods/model";
import { personMethods } from "./methods/person";
import { secrecyMethods } from "./methods/secrecy";
import { createServices } from "./methods/services";
import { siteMethods } from "./methods/site";
import { tableMethods } from "./methods/tables";

type Entry = (method: string, request: unknown, ...nodes: Node[]) => Promise<unknown>;
type Method = (request: never, nodes: Node[]) => unknown;

function methodsFor(channel: string): Record<string, Method> {
  const services = createServices(channel);
  return {
    ...modelMethods(services),
    ...inputMethods(services),
    ...formMethods(services),
    ...contentMethods(services),
    ...tableMethods(services),
    ...siteMethods(services),
    ...personMethods(services),
    ...secrecyMethods(),
    ...developmentMethods(services),
  };
}

export function start(channel: string): Entry {
  // A page restored from the back-forward cache keeps its model, and with it its ids.
  const world = globalThis as { agentwebEntry?: Entry };
  let owner: Document | undefined;
  let methods: Record<string, Method> = {};
  world.agentwebEntry ??= async (method, request, ...nodes) => {
    // After window.open, this world outlives the blank document that it started with.
    if (owner !== document) methods = methodsFor(channel);
    owner = document;
    try {
      const result = await (methods[method] as Method)(request as never, nodes);
      // These answer with live nodes and not JSON.
      return method.startsWith("node") ? result : JSON.stringify({ result });
    } catch (error) {
      if (error instanceof Refused) return JSON.stringify({ refusal: error.refusal });
      throw error;
    }
  };
  return world.agentwebEntry;
}
