import Select from "react-select";
import AsyncSelect from "react-select/async";
import CreatableSelect from "react-select/creatable";
import { countries, dialCodes, option, searchCities, skills } from "./data.js";
import { mount, useValue } from "./react-form.jsx";

const toPlain = (chosen) => (Array.isArray(chosen) ? chosen.map(toPlain) : chosen?.value);

function Field({ name, label, initial = null, as: Component = Select, ...props }) {
  const [value, setValue] = useValue(name, initial, toPlain);
  return (
    <div>
      <label htmlFor={name}>{label}</label>
      <Component inputId={name} name={name} value={value} onChange={setValue} {...props} />
    </div>
  );
}

const loadCities = async (query) => (await searchCities(query)).map(option);

mount({
  single: () => (
    <>
      <Field name="country" label="Country" initial={option("Canada")} options={countries.map(option)} />
      <Field name="dial" label="Dial code" isSearchable={false} options={dialCodes} />
    </>
  ),
  multiple: () => (
    <>
      <Field name="skills" label="Skills" isMulti initial={[]} options={skills.map(option)} />
      <Field name="teams" label="Teams" isMulti initial={[option("Legal")]} options={skills.map(option)} />
      <Field name="tags" label="Tags" isMulti initial={[]} as={CreatableSelect} />
    </>
  ),
  search: () => <Field name="city" label="City" as={AsyncSelect} loadOptions={loadCities} />,
});
