import { audit } from "../audit/audit";
import { entityAround } from "../model/lookup";
import { isControl } from "../model/parts";
import { cssSelector } from "../page/selector";
import { frameIds, isElement } from "../page/tree";
import type { DevelopmentMethods } from "../protocol";
import { culpritOf } from "../styling/culprit";
import { obstaclesOf } from "../styling/obstacles";
import { animatedOn, propertiesOf } from "../styling/properties";
import type { Services } from "./services";

export function developmentMethods({ live, targets }: Services): DevelopmentMethods {
  return {
    styled: ({ id }) => {
      const element = targets.evenIfHidden(id);
      const { x, y, width, height } = element.getBoundingClientRect();
      const { display, margin, borderWidth: border, padding } = getComputedStyle(element);
      const obstacles = obstaclesOf(element).map(({ by, ...obstacle }) => ({
        ...obstacle,
        ...culpritOf(by, targets),
        ...(by === element && { id }),
      }));
      const spacing = { display, margin, border, padding };
      const animated = animatedOn(element);
      return { ...culpritOf(element, targets), id, box: { x, y, width, height }, ...spacing, animated, obstacles };
    },
    properties: ({ id, declarations }) => propertiesOf(targets.evenIfHidden(id), declarations),
    nodeStyled: ({ id }) => targets.evenIfHidden(id),
    audit: ({ limit }) => audit(live.model, targets, limit),
    nameNode: (_, [node]) => {
      const element = node && (isElement(node) ? node : node.parentElement);
      if (!element?.isConnected) return { id: "", element: "" };
      const around = entityAround(live.model, element);
      return culpritOf(around && isControl(around) ? around.element : element, targets);
    },
    frameSelector: (id) => {
      const frame = live.model.query("iframe,frame").find((element) => frameIds.get(element) === id);
      return frame ? cssSelector(frame) : "";
    },
  };
}
