// This build of Vue compiles templates in the page.
import { createApp, reactive, watchEffect } from "vue/dist/vue.esm-bundler.js";
import { choosePage, onSubmit, record } from "./app.js";

// A page has a template, the form's first values, and other data. layout puts the template in a form.
export function createForm(pages, layout) {
  const page = choosePage(pages);
  const form = reactive({ name: "", notes: "", ...page.values });
  watchEffect(() => {
    for (const [name, value] of Object.entries(form)) record(name, value);
  });
  return createApp({
    template: layout(page.template),
    setup: () => ({ form, onSubmit, ...page.setup?.(form) }),
  });
}
