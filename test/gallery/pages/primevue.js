import Aura from "@primeuix/themes/aura";
import {
  AutoComplete,
  Button,
  CascadeSelect,
  DatePicker,
  InputMask,
  InputNumber,
  InputOtp,
  InputText,
  MultiSelect,
  Select,
  Slider,
  ToggleSwitch,
} from "primevue";
import PrimeVue from "primevue/config";
import { computed, ref } from "vue";
import { countries, places, searchCities, skills } from "./data.js";
import { createForm } from "./vue-form.js";

const field = (id, label, control) => `<label id="${id}-label" for="${id}">${label}</label>${control}`;

const pages = {
  select: {
    values: { country: "Angola", skills: [], city: null, place: null },
    setup() {
      const cities = ref([]);
      const search = async ({ query }) => {
        cities.value = await searchCities(query);
      };
      return { countries, skills, places, cities, search };
    },
    template: [
      field(
        "country",
        "Country",
        `<Select v-model="form.country" aria-labelledby="country-label" :options="countries"
          :virtual-scroller-options="{ itemSize: 38 }" />`,
      ),
      field("skills", "Skills", `<MultiSelect v-model="form.skills" input-id="skills" :options="skills" />`),
      field(
        "city",
        "City",
        `<AutoComplete v-model="form.city" input-id="city" force-selection
          :suggestions="cities" @complete="search" />`,
      ),
      field(
        "place",
        "Destination",
        `<CascadeSelect v-model="form.place" input-id="place" :options="places" option-label="label"
          option-value="value" option-group-label="label" :option-group-children="['children', 'children']" />`,
      ),
    ],
  },
  values: {
    values: { due: "2030-11-20", price: 10, phone: "", volume: 30, code: "", alerts: false },
    setup: (form) => ({
      due: computed({
        get: () => form.due && new Date(`${form.due}T00:00`),
        set(date) {
          // Swedish dates are written as in ISO 8601.
          form.due = date instanceof Date ? date.toLocaleDateString("sv") : null;
        },
      }),
    }),
    template: [
      field("due", "Due date", `<DatePicker v-model="due" input-id="due" />`),
      field("price", "Price", `<InputNumber v-model="form.price" input-id="price" mode="currency" currency="USD" />`),
      field("phone", "Phone", `<InputMask v-model="form.phone" id="phone" mask="(999) 999-9999" />`),
      field("volume", "Volume", `<Slider v-model="form.volume" aria-labelledby="volume-label" />`),
      field("code", "Code", `<InputOtp v-model="form.code" :length="6" />`),
      field("alerts", "Alerts", `<ToggleSwitch v-model="form.alerts" input-id="alerts" />`),
    ],
  },
};

const layout = (fields) => `
  <form class="stack" @submit="onSubmit">
    ${field("name", "Name", `<InputText id="name" v-model="form.name" />`)}
    ${fields.join("")}
    ${field("notes", "Notes", `<InputText id="notes" v-model="form.notes" />`)}
    <Button type="submit" label="Save" />
  </form>`;

const components = {
  AutoComplete,
  Button,
  CascadeSelect,
  DatePicker,
  InputMask,
  InputNumber,
  InputOtp,
  InputText,
  MultiSelect,
  Select,
  Slider,
  ToggleSwitch,
};

const app = createForm(pages, layout);
for (const [name, component] of Object.entries(components)) app.component(name, component);
app.use(PrimeVue, { theme: { preset: Aura } });
app.mount("#app");
