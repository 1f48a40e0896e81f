import {
  Button,
  ComboBox,
  DatePicker,
  DatePickerInput,
  Dropdown,
  FileUploader,
  MenuButton,
  MenuItem,
  MultiSelect,
  NumberInput,
  RadioButton,
  RadioButtonGroup,
  Slider,
  TextInput,
  Toggle,
} from "@carbon/react";
import theme from "@carbon/styles/css/styles.css";
import { addStyle } from "./app.js";
import { countries, dialCodes, plans, skills } from "./data.js";
import { mount, useValue } from "./react-form.jsx";

// The fonts lie on another host.
addStyle(theme.replace(/@font-face\s*{[^}]*}/g, ""));

function Selects() {
  const [country, setCountry] = useValue("country", "Angola");
  const [dial, setDial] = useValue("dial", null, (code) => code?.value);
  const [, setSkills] = useValue("skills", []);
  const [, setAction] = useValue("action", null);
  return (
    <>
      <ComboBox
        id="country"
        titleText="Country"
        items={countries}
        selectedItem={country}
        onChange={({ selectedItem }) => setCountry(selectedItem)}
      />
      <Dropdown
        id="dial"
        titleText="Dial code"
        label="Choose"
        items={dialCodes}
        selectedItem={dial}
        onChange={({ selectedItem }) => setDial(selectedItem)}
      />
      <MultiSelect
        id="skills"
        titleText="Skills"
        label="Choose"
        items={skills}
        onChange={({ selectedItems }) => setSkills(selectedItems)}
      />
      <MenuButton label="Actions">
        <MenuItem label="Rename" onClick={() => setAction("rename")} />
        <MenuItem label="Archive" onClick={() => setAction("archive")} />
      </MenuButton>
    </>
  );
}

function Values() {
  // Swedish dates are written as in ISO 8601.
  const [, setStart] = useValue("start", null, (date) => date?.toLocaleDateString("sv"));
  const [quantity, setQuantity] = useValue("quantity", 1);
  const [volume, setVolume] = useValue("volume", 30);
  const [alerts, setAlerts] = useValue("alerts", false);
  const [plan, setPlan] = useValue("plan", "Free");
  const [, setFiles] = useValue("files", []);
  return (
    <>
      <DatePicker datePickerType="single" onChange={([date]) => setStart(date)} onClose={([date]) => setStart(date)}>
        <DatePickerInput id="start" labelText="Start date" placeholder="mm/dd/yyyy" />
      </DatePicker>
      <NumberInput id="quantity" label="Quantity" value={quantity} onChange={(_, { value }) => setQuantity(value)} />
      <Slider
        labelText="Volume"
        hideTextInput
        min={0}
        max={100}
        value={volume}
        onChange={({ value }) => setVolume(value)}
      />
      <Toggle id="alerts" labelText="Alerts" toggled={alerts} onToggle={setAlerts} />
      <RadioButtonGroup name="plan" legendText="Plan" valueSelected={plan} onChange={(value) => setPlan(value)}>
        {plans.map((name) => (
          <RadioButton key={name} id={name} value={name} labelText={name} />
        ))}
      </RadioButtonGroup>
      <FileUploader
        buttonLabel="Add file"
        filenameStatus="edit"
        onChange={(event) => setFiles([...event.target.files].map((file) => file.name))}
      />
    </>
  );
}

function Text({ label, value, onChange }) {
  return <TextInput id={label} labelText={label} value={value} onChange={(event) => onChange(event.target.value)} />;
}

mount({ select: Selects, values: Values }, { Text, Button });
