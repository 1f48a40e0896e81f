import { Covering } from "../inspect/covering";
import type { SecrecyMethods } from "../protocol";

export function secrecyMethods(): SecrecyMethods {
  const covering = new Covering();
  return {
    origin: () => self.origin,
    drawnText: () => covering.text(),
    secretBoxes: (spans) => covering.boxes(spans),
  };
}
