import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogTitle,
  FormControl,
  FormControlLabel,
  FormLabel,
  InputLabel,
  Menu,
  MenuItem,
  Radio,
  RadioGroup,
  Rating,
  Select,
  Slider,
  Switch,
  Tab,
  Tabs,
  TextField,
  Typography,
} from "@mui/material";
import { DatePicker, DateTimePicker, LocalizationProvider, TimePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { SimpleTreeView, TreeItem } from "@mui/x-tree-view";
import dayjs from "dayjs";
import { useEffect, useState } from "react";
import { countries, dialCodes, places, plans, searchCities, sizes, skills } from "./data.js";
import { mount, useValue } from "./react-form.jsx";

const labelled = (label) => (params) => <TextField {...params} label={label} />;
const menuItems = (names) =>
  names.map((name) => (
    <MenuItem key={name} value={name}>
      {name}
    </MenuItem>
  ));
const formatted = (format) => (date) => date?.format(format);

function Autocompletes() {
  const [country, setCountry] = useValue("country", "Canada");
  const [dial, setDial] = useValue("dial", null, (code) => code?.value);
  const [chosen, setChosen] = useValue("skills", []);
  return (
    <>
      <Autocomplete
        options={countries}
        value={country}
        onChange={(_, value) => setCountry(value)}
        renderInput={labelled("Country")}
      />
      <Autocomplete
        options={dialCodes}
        value={dial}
        onChange={(_, value) => setDial(value)}
        renderInput={labelled("Dial code")}
      />
      <Autocomplete
        multiple
        options={skills}
        value={chosen}
        onChange={(_, value) => setChosen(value)}
        renderInput={labelled("Skills")}
      />
    </>
  );
}

function Search() {
  const [city, setCity] = useValue("city", null);
  const [query, setQuery] = useState("");
  const [options, setOptions] = useState([]);
  useEffect(() => {
    let current = true;
    searchCities(query).then((found) => current && setOptions(found));
    return () => {
      current = false;
    };
  }, [query]);
  return (
    <Autocomplete
      options={options}
      filterOptions={(all) => all}
      value={city}
      onChange={(_, value) => setCity(value)}
      onInputChange={(_, text) => setQuery(text)}
      renderInput={labelled("City")}
    />
  );
}

function Selects() {
  const [size, setSize] = useValue("size", "Small");
  const [teams, setTeams] = useValue("teams", []);
  return (
    <>
      <TextField select label="Size" value={size} onChange={(event) => setSize(event.target.value)}>
        {menuItems(sizes)}
      </TextField>
      <FormControl>
        <InputLabel id="teams-label">Teams</InputLabel>
        <Select
          multiple
          labelId="teams-label"
          label="Teams"
          value={teams}
          onChange={(event) => setTeams(event.target.value)}
        >
          {menuItems(skills)}
        </Select>
      </FormControl>
    </>
  );
}

function Dates() {
  const [start, setStart] = useValue("start", null, formatted("YYYY-MM-DD"));
  const [due, setDue] = useValue("due", dayjs("2030-11-20"), formatted("YYYY-MM-DD"));
  const [alarm, setAlarm] = useValue("alarm", null, formatted("HH:mm"));
  const [meeting, setMeeting] = useValue("meeting", null, formatted("YYYY-MM-DDTHH:mm"));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <DatePicker label="Start date" value={start} onChange={setStart} />
      <DatePicker label="Due date" format="DD.MM.YYYY" value={due} onChange={setDue} />
      <TimePicker label="Alarm" value={alarm} onChange={setAlarm} />
      <DateTimePicker label="Meeting" value={meeting} onChange={setMeeting} />
    </LocalizationProvider>
  );
}

function Sliders() {
  const [volume, setVolume] = useValue("volume", 30);
  const [price, setPrice] = useValue("price", [20, 80]);
  const [rating, setRating] = useValue("rating", 2);
  return (
    <>
      <Typography id="volume-label">Volume</Typography>
      <Slider aria-labelledby="volume-label" value={volume} onChange={(_, value) => setVolume(value)} />
      <Typography>Price</Typography>
      <Slider
        getAriaLabel={(index) => (index === 0 ? "Minimum price" : "Maximum price")}
        value={price}
        onChange={(_, value) => setPrice(value)}
      />
      <Typography component="legend">Rating</Typography>
      <Rating name="rating" sx={{ alignSelf: "start" }} value={rating} onChange={(_, value) => setRating(value)} />
    </>
  );
}

function Choices() {
  const [alerts, setAlerts] = useValue("alerts", false);
  const [news, setNews] = useValue("news", true);
  const [plan, setPlan] = useValue("plan", "Free");
  return (
    <>
      <FormControlLabel label="Alerts" control={<Switch checked={alerts} onChange={(_, on) => setAlerts(on)} />} />
      <FormControlLabel label="Newsletter" control={<Checkbox checked={news} onChange={(_, on) => setNews(on)} />} />
      <FormControl>
        <FormLabel id="plan-label">Plan</FormLabel>
        <RadioGroup aria-labelledby="plan-label" value={plan} onChange={(_, value) => setPlan(value)}>
          {plans.map((name) => (
            <FormControlLabel key={name} value={name} label={name} control={<Radio />} />
          ))}
        </RadioGroup>
      </FormControl>
    </>
  );
}

function treeItem({ label, children }) {
  return (
    <TreeItem key={label} itemId={label} label={label}>
      {children?.map(treeItem)}
    </TreeItem>
  );
}

function Sections() {
  const [tab, setTab] = useValue("tab", "profile");
  const [shipping, setShipping] = useValue("shipping", false);
  const [expanded, setExpanded] = useValue("expanded", []);
  return (
    <>
      <Tabs value={tab} onChange={(_, value) => setTab(value)}>
        <Tab value="profile" label="Profile" />
        <Tab value="billing" label="Billing" />
      </Tabs>
      <Accordion expanded={shipping} onChange={(_, open) => setShipping(open)}>
        <AccordionSummary>Shipping</AccordionSummary>
        <AccordionDetails>Parcels leave within two days.</AccordionDetails>
      </Accordion>
      <SimpleTreeView expandedItems={expanded} onExpandedItemsChange={(_, items) => setExpanded(items)}>
        {places.map(treeItem)}
      </SimpleTreeView>
    </>
  );
}

function Actions() {
  const [, setAction] = useValue("action", null);
  const [anchor, setAnchor] = useState(null);
  const choose = (name) => {
    setAction(name);
    setAnchor(null);
  };
  return (
    <>
      <Button
        aria-haspopup="true"
        aria-expanded={anchor ? "true" : undefined}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        Actions
      </Button>
      <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        <MenuItem onClick={() => choose("rename")}>Rename</MenuItem>
        <MenuItem onClick={() => choose("archive")}>Archive</MenuItem>
      </Menu>
    </>
  );
}

function OrderDialog() {
  const [open, setOpen] = useValue("open", true);
  const [size, setSize] = useValue("size", "Small");
  return (
    <Dialog open={open} onClose={() => setOpen(false)}>
      <DialogTitle>Order a shirt</DialogTitle>
      <TextField select label="Size" sx={{ m: 2 }} value={size} onChange={(event) => setSize(event.target.value)}>
        {menuItems(sizes)}
      </TextField>
      <DialogActions>
        <Button onClick={() => setOpen(false)}>Done</Button>
      </DialogActions>
    </Dialog>
  );
}

function Upload() {
  const [, setFiles] = useValue("files", []);
  const clipped = { clipPath: "inset(50%)", height: 1, width: 1, overflow: "hidden", position: "absolute" };
  return (
    // biome-ignore lint/a11y/useValidAriaRole: MUI's documentation takes the role off the label in this way.
    <Button component="label" role={undefined} tabIndex={-1} variant="outlined">
      Attach receipt
      <input
        type="file"
        style={clipped}
        onChange={(event) => setFiles([...event.target.files].map((file) => file.name))}
      />
    </Button>
  );
}

mount(
  {
    autocomplete: Autocompletes,
    search: Search,
    select: Selects,
    dates: Dates,
    sliders: Sliders,
    choices: Choices,
    sections: Sections,
    menu: Actions,
    dialog: OrderDialog,
    upload: Upload,
  },
  {
    Button,
    Text: ({ onChange, ...props }) => <TextField {...props} onChange={(event) => onChange(event.target.value)} />,
  },
);
