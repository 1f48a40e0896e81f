import { setBasePath } from "@shoelace-style/shoelace";
import theme from "@shoelace-style/shoelace/dist/themes/light.css";
import { addStyle, choosePage, onSubmit, record } from "./app.js";
import { countries, places, plans, skills } from "./data.js";

addStyle(theme);
setBasePath("/shoelace");

// A value may hold no space.
const options = (names) =>
  names.map((name) => `<sl-option value="${name.replace(" ", "_")}">${name}</sl-option>`).join("");

function menuItem({ label, children }) {
  const submenu = children ? `<sl-menu slot="submenu">${children.map(menuItem).join("")}</sl-menu>` : "";
  return `<sl-menu-item value="${label}">${label}${submenu}</sl-menu-item>`;
}

function treeItem({ label, children = [] }) {
  return `<sl-tree-item>${label}${children.map(treeItem).join("")}</sl-tree-item>`;
}

const $ = (selector) => document.querySelector(selector);

// Records a value now, and again after each event of an element.
function track(name, selector, event, read) {
  record(name, null);
  $(selector).addEventListener(event, ({ detail }) => record(name, read(detail)));
}

const page = choosePage({
  select: {
    html: `
      <sl-select name="country" label="Country" value="Angola">${options(countries)}</sl-select>
      <sl-select name="skills" label="Skills" multiple clearable>${options(skills)}</sl-select>`,
  },
  choices: {
    html: `
      <sl-switch name="alerts">Alerts</sl-switch>
      <sl-checkbox name="terms">Accept the terms</sl-checkbox>
      <sl-radio-group name="plan" label="Plan" value="Free">
        ${plans.map((name) => `<sl-radio value="${name}">${name}</sl-radio>`).join("")}
      </sl-radio-group>
      <sl-radio-group name="period" label="Period" value="month">
        <sl-radio-button value="month">Monthly</sl-radio-button>
        <sl-radio-button value="year">Yearly</sl-radio-button>
      </sl-radio-group>`,
  },
  numbers: {
    html: `
      <sl-range name="volume" label="Volume" value="30"></sl-range>
      <sl-rating label="Rating" value="2"></sl-rating>
      <sl-input name="start" type="date" label="Start date"></sl-input>`,
    listen: () => track("rating", "sl-rating", "sl-change", () => $("sl-rating").value),
  },
  sections: {
    html: `
      <sl-tab-group>
        <sl-tab slot="nav" panel="profile">Profile</sl-tab>
        <sl-tab slot="nav" panel="billing">Billing</sl-tab>
        <sl-tab-panel name="profile">Who you are.</sl-tab-panel>
        <sl-tab-panel name="billing">How you pay.</sl-tab-panel>
      </sl-tab-group>
      <sl-details summary="Shipping">Parcels leave within two days.</sl-details>
      <sl-tree selection="leaf">${places.map(treeItem).join("")}</sl-tree>`,
    listen() {
      track("tab", "sl-tab-group", "sl-tab-show", ({ name }) => name);
      track("shipping", "sl-details", "sl-show", () => true);
      track("place", "sl-tree", "sl-selection-change", ({ selection }) => selection[0].textContent);
    },
  },
  menu: {
    html: `
      <div>
        <sl-dropdown>
          <sl-button slot="trigger" caret>Move to</sl-button>
          <sl-menu>${places.map(menuItem).join("")}</sl-menu>
        </sl-dropdown>
        <sl-icon-button name="gear"></sl-icon-button>
      </div>`,
    listen() {
      track("place", "sl-dropdown", "sl-select", ({ item }) => item.value);
      track("settings", "sl-icon-button", "click", () => true);
    },
  },
  dialog: {
    html: `<sl-dialog label="Welcome" open>Your account is ready.</sl-dialog>`,
    listen: () => track("closed", "sl-dialog", "sl-request-close", ({ source }) => source),
  },
});

$("#app").innerHTML = `
  <form class="stack">
    <sl-input name="name" label="Name"></sl-input>
    ${page.html}
    <sl-input name="notes" label="Notes"></sl-input>
    <sl-button type="submit">Save</sl-button>
  </form>`;

const fields = [...document.querySelectorAll("form > [name]")];

function recordFields() {
  for (const field of fields) {
    // With nothing chosen, a multiple select's value is at first an empty string.
    const value = field.multiple ? [...field.value] : field.value;
    record(field.name, field.checked ?? value);
  }
}

recordFields();
page.listen?.();
$("form").addEventListener("sl-input", recordFields);
$("form").addEventListener("sl-change", recordFields);
$("form").addEventListener("submit", onSubmit);
