import {
  Button,
  Chip,
  FileInput,
  MantineProvider,
  MultiSelect,
  NumberInput,
  PinInput,
  Rating,
  SegmentedControl,
  Select,
  Slider,
  Switch,
  TagsInput,
  Text,
  TextInput,
} from "@mantine/core";
import coreStyles from "@mantine/core/styles.css";
import { DateInput, DatePickerInput, TimePicker } from "@mantine/dates";
import dateStyles from "@mantine/dates/styles.css";
import { addStyle } from "./app.js";
import { countries, dialCodes, plans, skills } from "./data.js";
import { mount, useValue } from "./react-form.jsx";

addStyle(coreStyles + dateStyles);

function Field({ as: Component, name, initial = null, toPlain, ...props }) {
  const [value, setValue] = useValue(name, initial, toPlain);
  return <Component value={value} onChange={setValue} {...props} />;
}

function Selects() {
  return (
    <>
      <Field as={Select} name="country" label="Country" initial="Angola" searchable data={countries} />
      <Field as={Select} name="dial" label="Dial code" data={dialCodes} />
      <Field as={MultiSelect} name="skills" label="Skills" initial={[]} data={skills} />
      <Field as={TagsInput} name="tags" label="Tags" initial={[]} />
    </>
  );
}

function Dates() {
  return (
    <>
      <Field as={DateInput} name="start" label="Start date" />
      <Field as={DatePickerInput} name="due" label="Due date" initial="2030-11-20" />
      <Field as={DatePickerInput} name="stay" label="Stay" type="range" initial={["2031-01-10", "2031-01-12"]} />
      <Field as={TimePicker} name="alarm" label="Alarm" initial="" />
    </>
  );
}

function Numbers() {
  return (
    <>
      <Field as={NumberInput} name="price" label="Price" initial={10} prefix="$" thousandSeparator="," />
      <Text>Volume</Text>
      <Field as={Slider} name="volume" initial={30} />
      <Text>Rating</Text>
      <Field as={Rating} name="rating" initial={2} />
      <Text>Code</Text>
      <Field as={PinInput} name="code" initial="" length={6} type="number" oneTimeCode />
    </>
  );
}

function Choices() {
  const [alerts, setAlerts] = useValue("alerts", false);
  const [gift, setGift] = useValue("gift", false);
  return (
    <>
      <Switch label="Alerts" checked={alerts} onChange={(event) => setAlerts(event.currentTarget.checked)} />
      <Chip checked={gift} onChange={setGift}>
        Gift wrap
      </Chip>
      <Field as={SegmentedControl} name="plan" initial="Free" data={plans} />
      <Field as={FileInput} name="receipt" label="Receipt" toPlain={(file) => file?.name} />
    </>
  );
}

mount(
  { select: Selects, dates: Dates, numbers: Numbers, choices: Choices },
  {
    Provider: MantineProvider,
    Button,
    Text: ({ onChange, ...props }) => <TextInput {...props} onChange={(event) => onChange(event.target.value)} />,
  },
);
