import { acceptedValues } from "../forms/fields";
import { Forms } from "../forms/forms";
import type { FormMethods } from "../protocol";
import { Setter } from "../widgets/setter";
import type { Services } from "./services";

export function formMethods({ live, targets, relations, actions }: Services): FormMethods {
  const forms = new Forms(live, targets, relations, actions.held);
  const setter = new Setter(live, actions);
  return {
    forms: ({ id }) => forms.list(id),
    field: ({ id }) => forms.field(id),
    accepted: ({ id, values }) => acceptedValues(targets.resolve(id).element, values),
    startSetting: (request) => setter.start(request),
    nextStep: (failed) => setter.runner.next(failed),
    hasChanged: ({ id }) => setter.hasChanged(id),
    submission: ({ id }) => forms.submission(id),
    submittedBy: (gesture) => forms.submittedBy(gesture),
  };
}
