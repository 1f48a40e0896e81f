import {
  Button,
  Calendar,
  CalendarCell,
  CalendarGrid,
  Checkbox,
  ComboBox,
  DateInput,
  DatePicker,
  DateRangePicker,
  DateSegment,
  Dialog,
  FileTrigger,
  Group,
  Heading,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  NumberField,
  Popover,
  Radio,
  RadioGroup,
  Select,
  SelectValue,
  Slider,
  SliderOutput,
  SliderThumb,
  SliderTrack,
  Switch,
  TextField,
  TimeField,
} from "react-aria-components";
import { addStyle } from "./app.js";
import { countries, plans, sizes, skills } from "./data.js";
import { mount, useValue } from "./react-form.jsx";

// React Aria ships no styles.
addStyle(`
  .react-aria-Label { display: block; }
  .react-aria-Group { display: flex; gap: 6px; }
  .react-aria-Popover { background: white; border: 1px solid gray; overflow: auto; min-width: 160px; }
  .react-aria-ListBoxItem, .react-aria-CalendarCell { padding: 4px 8px; }
  .react-aria-DateInput { width: fit-content; padding: 4px; border: 1px solid gray; }
  .react-aria-SliderTrack { height: 20px; background: gainsboro; }
  .react-aria-SliderThumb { top: 50%; width: 20px; height: 20px; border-radius: 50%; background: royalblue; }
  .react-aria-Switch, .react-aria-Checkbox, .react-aria-Radio { position: relative; display: flex; gap: 8px; }
  .mark { width: 16px; height: 16px; border: 1px solid gray; }
  [data-selected] > .mark, .react-aria-ListBoxItem[data-selected] { background: lightblue; }
`);

const segment = (part) => <DateSegment segment={part} />;
const items = (names) =>
  names.map((name) => (
    <ListBoxItem key={name} id={name}>
      {name}
    </ListBoxItem>
  ));
const toText = (value) => value?.toString();

function Selects() {
  const [country, setCountry] = useValue("country", "Angola");
  const [size, setSize] = useValue("size", null);
  const [chosen, setChosen] = useValue("skills", new Set(), (keys) => [...keys]);
  return (
    <>
      <ComboBox selectedKey={country} onSelectionChange={setCountry}>
        <Label>Country</Label>
        <Input />
        <Button>▼</Button>
        <Popover>
          <ListBox>{items(countries)}</ListBox>
        </Popover>
      </ComboBox>
      <Select value={size} onChange={setSize}>
        <Label>Size</Label>
        <Button>
          <SelectValue />
        </Button>
        <Popover>
          <ListBox>{items(sizes)}</ListBox>
        </Popover>
      </Select>
      <ListBox aria-label="Skills" selectionMode="multiple" selectedKeys={chosen} onSelectionChange={setChosen}>
        {items(skills)}
      </ListBox>
    </>
  );
}

function Dates() {
  const [start, setStart] = useValue("start", null, toText);
  const [stay, setStay] = useValue("stay", null, (range) => range && [range.start, range.end].map(toText));
  const [alarm, setAlarm] = useValue("alarm", null, toText);
  return (
    <>
      <DatePicker value={start} onChange={setStart}>
        <Label>Start date</Label>
        <Group>
          <DateInput>{segment}</DateInput>
          <Button>▼</Button>
        </Group>
        <Popover>
          <Dialog>
            <Calendar>
              <Button slot="previous">◀</Button>
              <Heading />
              <Button slot="next">▶</Button>
              <CalendarGrid>{(date) => <CalendarCell date={date} />}</CalendarGrid>
            </Calendar>
          </Dialog>
        </Popover>
      </DatePicker>
      <DateRangePicker value={stay} onChange={setStay}>
        <Label>Stay</Label>
        <Group>
          <DateInput slot="start">{segment}</DateInput>–<DateInput slot="end">{segment}</DateInput>
        </Group>
      </DateRangePicker>
      <TimeField value={alarm} onChange={setAlarm}>
        <Label>Alarm</Label>
        <DateInput>{segment}</DateInput>
      </TimeField>
    </>
  );
}

function Numbers() {
  const [price, setPrice] = useValue("price", 10);
  const [volume, setVolume] = useValue("volume", 30);
  return (
    <>
      <NumberField value={price} onChange={setPrice} formatOptions={{ style: "currency", currency: "EUR" }}>
        <Label>Price</Label>
        <Group>
          <Button slot="decrement">-</Button>
          <Input />
          <Button slot="increment">+</Button>
        </Group>
      </NumberField>
      <Slider value={volume} onChange={setVolume}>
        <Label>Volume</Label>
        <SliderOutput />
        <SliderTrack>
          <SliderThumb />
        </SliderTrack>
      </Slider>
    </>
  );
}

function Choices() {
  const [alerts, setAlerts] = useValue("alerts", false);
  const [terms, setTerms] = useValue("terms", false);
  const [plan, setPlan] = useValue("plan", "Free");
  const [, setFiles] = useValue("files", []);
  const mark = <div className="mark" />;
  return (
    <>
      <Switch isSelected={alerts} onChange={setAlerts}>
        {mark}Alerts
      </Switch>
      <Checkbox isSelected={terms} onChange={setTerms}>
        {mark}Accept the terms
      </Checkbox>
      <RadioGroup value={plan} onChange={setPlan}>
        <Label>Plan</Label>
        {plans.map((name) => (
          <Radio key={name} value={name}>
            {mark}
            {name}
          </Radio>
        ))}
      </RadioGroup>
      <FileTrigger
        acceptDirectory
        onSelect={(files) => setFiles([...files].map((file) => file.webkitRelativePath).sort())}
      >
        <Button>Choose a folder</Button>
      </FileTrigger>
    </>
  );
}

function Text({ label, ...props }) {
  return (
    <TextField {...props}>
      <Label>{label}</Label>
      <Input />
    </TextField>
  );
}

mount({ select: Selects, dates: Dates, numbers: Numbers, choices: Choices }, { Text, Button });
