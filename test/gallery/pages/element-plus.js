import ElementPlus from "element-plus";
import theme from "element-plus/dist/index.css";
import { ref } from "vue";
import { addStyle } from "./app.js";
import { countries, option, places, plans, searchCities, skills } from "./data.js";
import { createForm } from "./vue-form.js";

addStyle(theme);

const item = (label, control) => `<el-form-item label="${label}">${control}</el-form-item>`;
const options = (list) => `<el-option v-for="name in ${list}" :key="name" :label="name" :value="name" />`;

const pages = {
  select: {
    values: { country: "Angola", market: null, skills: [] },
    setup: () => ({ countries, skills, markets: countries.map(option) }),
    template: [
      item("Country", `<el-select v-model="form.country">${options("countries")}</el-select>`),
      item("Market", `<el-select-v2 v-model="form.market" :options="markets" />`),
      item("Skills", `<el-select v-model="form.skills" multiple>${options("skills")}</el-select>`),
    ],
  },
  search: {
    values: { city: null },
    setup() {
      const cities = ref([]);
      let latest = "";
      const search = async (query) => {
        latest = query;
        const found = await searchCities(query);
        if (latest === query) cities.value = found;
      };
      return { cities, search };
    },
    template: [
      item(
        "City",
        `<el-select v-model="form.city" filterable remote :remote-method="search">${options("cities")}</el-select>`,
      ),
    ],
  },
  nested: {
    values: { place: null, office: null },
    setup: () => ({ places }),
    template: [
      item("Destination", `<el-cascader v-model="form.place" :options="places" />`),
      item("Office", `<el-tree-select v-model="form.office" :data="places" />`),
    ],
  },
  dates: {
    values: { start: null, due: "2030-11-20", stay: null },
    template: [
      item("Start date", `<el-date-picker v-model="form.start" value-format="YYYY-MM-DD" />`),
      item("Due date", `<el-date-picker v-model="form.due" format="DD/MM/YYYY" value-format="YYYY-MM-DD" />`),
      item(
        "Stay",
        `<el-date-picker v-model="form.stay" type="daterange" value-format="YYYY-MM-DD"
          start-placeholder="Arrival" end-placeholder="Departure" />`,
      ),
    ],
  },
  numbers: {
    values: { quantity: 1, volume: 30, rating: 2, tags: [] },
    template: [
      item("Quantity", `<el-input-number v-model="form.quantity" :min="1" :max="99" />`),
      item("Volume", `<el-slider v-model="form.volume" />`),
      item("Rating", `<el-rate v-model="form.rating" />`),
      item("Tags", `<el-input-tag v-model="form.tags" />`),
    ],
  },
  choices: {
    values: { alerts: false, terms: false, plan: "Free" },
    setup: () => ({ plans }),
    template: [
      item("Alerts", `<el-switch v-model="form.alerts" />`),
      `<el-checkbox v-model="form.terms" label="Accept the terms" />`,
      item(
        "Plan",
        `<el-radio-group v-model="form.plan">
          <el-radio v-for="name in plans" :key="name" :value="name">{{ name }}</el-radio>
        </el-radio-group>`,
      ),
    ],
  },
  menu: {
    values: { action: null },
    template: [
      `<el-dropdown @command="form.action = $event">
        <span>Actions</span>
        <template #dropdown>
          <el-dropdown-menu>
            <el-dropdown-item command="rename">Rename</el-dropdown-item>
            <el-dropdown-item command="archive">Archive</el-dropdown-item>
          </el-dropdown-menu>
        </template>
      </el-dropdown>`,
    ],
  },
};

const layout = (fields) => `
  <el-form :model="form" label-position="top" @submit="onSubmit">
    ${item("Name", `<el-input v-model="form.name" />`)}
    ${fields.join("")}
    ${item("Notes", `<el-input v-model="form.notes" />`)}
    <el-button type="primary" native-type="submit">Save</el-button>
  </el-form>`;

createForm(pages, layout).use(ElementPlus).mount("#app");
