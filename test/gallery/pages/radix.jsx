import {
  Accordion,
  AlertDialog,
  Checkbox,
  DropdownMenu,
  unstable_OneTimePasswordField as OneTimePassword,
  RadioGroup,
  Select,
  Slider,
  Switch,
  Tabs,
} from "radix-ui";
import { addStyle } from "./app.js";
import { countries, places, plans } from "./data.js";
import { mount, useValue } from "./react-form.jsx";

// Radix ships no styles.
addStyle(`
  .popup { background: white; border: 1px solid gray; padding: 6px; min-width: 140px; }
  .list { max-height: 240px; }
  .item { padding: 4px 8px; }
  .item[data-highlighted] { background: lavender; }
  .box { width: 24px; height: 24px; padding: 0; vertical-align: middle; }
  .box[data-state="checked"] { background: royalblue; }
  .slider { position: relative; display: flex; align-items: center; height: 20px; }
  .track { flex: 1; height: 4px; background: silver; }
  .thumb { display: block; width: 20px; height: 20px; border-radius: 50%; background: royalblue; }
  .overlay { position: fixed; inset: 0; background: #0008; }
  .dialog { position: fixed; top: 30%; left: 40%; }
  .digit { width: 28px; margin-right: 6px; }
`);

function CountrySelect() {
  const [country, setCountry] = useValue("country", "Angola");
  return (
    <div>
      <label htmlFor="country">Country </label>
      <Select.Root value={country} onValueChange={setCountry}>
        <Select.Trigger id="country">
          <Select.Value />
          <Select.Icon />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content className="popup list" position="popper">
            <Select.Viewport>
              {countries.map((name) => (
                <Select.Item className="item" key={name} value={name}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </div>
  );
}

function Choices() {
  const [alerts, setAlerts] = useValue("alerts", false);
  const [terms, setTerms] = useValue("terms", false);
  const [plan, setPlan] = useValue("plan", "Free");
  return (
    <>
      <div>
        <label htmlFor="alerts">Alerts </label>
        <Switch.Root className="box" id="alerts" checked={alerts} onCheckedChange={setAlerts}>
          <Switch.Thumb />
        </Switch.Root>
      </div>
      <div>
        <Checkbox.Root className="box" id="terms" checked={terms} onCheckedChange={setTerms} />
        <label htmlFor="terms"> Accept the terms</label>
      </div>
      <RadioGroup.Root aria-label="Plan" value={plan} onValueChange={setPlan}>
        {plans.map((name) => (
          <div key={name}>
            <RadioGroup.Item className="box" id={name} value={name} />
            <label htmlFor={name}> {name}</label>
          </div>
        ))}
      </RadioGroup.Root>
    </>
  );
}

function Numbers() {
  const [volume, setVolume] = useValue("volume", [30]);
  const [price, setPrice] = useValue("price", [200, 800]);
  const [code, setCode] = useValue("code", "");
  return (
    <>
      <span>Volume</span>
      <Slider.Root className="slider" value={volume} onValueChange={setVolume}>
        <Slider.Track className="track" />
        <Slider.Thumb className="thumb" aria-label="Volume" />
      </Slider.Root>
      <span>Price</span>
      <Slider.Root className="slider" max={1000} step={10} value={price} onValueChange={setPrice}>
        <Slider.Track className="track" />
        <Slider.Thumb className="thumb" />
        <Slider.Thumb className="thumb" />
      </Slider.Root>
      <span>Code</span>
      <OneTimePassword.Root value={code} onValueChange={setCode}>
        {[1, 2, 3, 4, 5, 6].map((place) => (
          <OneTimePassword.Input className="digit" key={place} />
        ))}
        <OneTimePassword.HiddenInput />
      </OneTimePassword.Root>
    </>
  );
}

function Sections() {
  const [tab, setTab] = useValue("tab", "profile");
  const [panel, setPanel] = useValue("panel", "");
  return (
    <>
      <Tabs.Root value={tab} onValueChange={setTab}>
        <Tabs.List>
          <Tabs.Trigger value="profile">Profile</Tabs.Trigger>
          <Tabs.Trigger value="billing">Billing</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="profile">Who you are.</Tabs.Content>
        <Tabs.Content value="billing">How you pay.</Tabs.Content>
      </Tabs.Root>
      <Accordion.Root type="single" collapsible value={panel} onValueChange={setPanel}>
        <Accordion.Item value="shipping">
          <Accordion.Header>
            <Accordion.Trigger>Shipping</Accordion.Trigger>
          </Accordion.Header>
          <Accordion.Content>Parcels leave within two days.</Accordion.Content>
        </Accordion.Item>
      </Accordion.Root>
    </>
  );
}

function MenuEntry({ place: { label, children }, onSelect }) {
  if (!children)
    return (
      <DropdownMenu.Item className="item" onSelect={() => onSelect(label)}>
        {label}
      </DropdownMenu.Item>
    );
  return (
    <DropdownMenu.Sub>
      <DropdownMenu.SubTrigger className="item">{label}</DropdownMenu.SubTrigger>
      <DropdownMenu.Portal>
        <DropdownMenu.SubContent className="popup">
          {children.map((place) => (
            <MenuEntry key={place.label} place={place} onSelect={onSelect} />
          ))}
        </DropdownMenu.SubContent>
      </DropdownMenu.Portal>
    </DropdownMenu.Sub>
  );
}

function NestedMenu() {
  const [, setPlace] = useValue("place", null);
  return (
    <div>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>Move to</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="popup">
            {places.map((place) => (
              <MenuEntry key={place.label} place={place} onSelect={setPlace} />
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}

function Confirmation() {
  const [, setClosed] = useValue("closed", false);
  return (
    <AlertDialog.Root defaultOpen>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="overlay" />
        <AlertDialog.Content className="popup dialog">
          <AlertDialog.Title>Close the account?</AlertDialog.Title>
          <AlertDialog.Description>This cannot be undone.</AlertDialog.Description>
          <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
          <AlertDialog.Action onClick={() => setClosed(true)}>Confirm</AlertDialog.Action>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

mount({
  select: CountrySelect,
  choices: Choices,
  numbers: Numbers,
  sections: Sections,
  menu: NestedMenu,
  dialog: Confirmation,
});
