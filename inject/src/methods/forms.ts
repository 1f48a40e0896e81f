import { acceptedValues } from "../forms/fields";
import { fillStep } from "../forms/fill";
import { Forms } from "../forms/forms";
import type { FormMethods } from "../protocol";
import type { Services } from "./services";

export function formMethods({ live, targets, relations, actions }: Services): FormMethods {
  const forms = new Forms(live, targets, relations);
  return {
    forms: ({ id }) => forms.list(id),
    field: ({ id }) => forms.field(id),
    accepted: ({ id, values }) => acceptedValues(targets.resolve(id).element, values),
    choose: (request) => actions.choose(request),
    fillStep: ({ id, values }) => fillStep(actions.usable(id), values, live.model),
    submission: ({ id }) => forms.submission(id),
    submittedBy: (gesture) => forms.submittedBy(gesture),
  };
}
