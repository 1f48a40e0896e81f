import { DeleteOutlined, DownOutlined, InboxOutlined, UploadOutlined } from "@ant-design/icons";
import {
  Button,
  Cascader,
  Checkbox,
  Collapse,
  DatePicker,
  Dropdown,
  Form,
  Input,
  InputNumber,
  Modal,
  Radio,
  Rate,
  Select,
  Slider,
  Switch,
  Tabs,
  TimePicker,
  Tooltip,
  Tree,
  TreeSelect,
  Upload,
} from "antd";
import dayjs from "dayjs";
import { useLayoutEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { choosePage, record, send } from "./app.js";
import { countries, dialCodes, option, places, plans, searchCities, skills } from "./data.js";
import { useValue } from "./react-form.jsx";

const isoDate = (date) => date?.format("YYYY-MM-DD");

// Ant's own Form holds the values, so this file does not use the shared one.
function Field({ toPlain = (value) => value, ...item }) {
  const value = Form.useWatch(item.name);
  useLayoutEffect(() => record(item.name, toPlain(value)));
  return <Form.Item {...item} />;
}

function Selects() {
  return (
    <>
      <Field name="country" label="Country" initialValue="Angola">
        <Select options={countries.map(option)} />
      </Field>
      <Field name="market" label="Market">
        <Select showSearch options={countries.map(option)} />
      </Field>
      <Field name="dial" label="Dial code">
        <Select options={dialCodes} />
      </Field>
      <Field name="skills" label="Skills">
        <Select mode="multiple" options={skills.map(option)} />
      </Field>
      <Field name="tags" label="Tags">
        <Select mode="tags" />
      </Field>
    </>
  );
}

function Search() {
  const [cities, setCities] = useState([]);
  const latest = useRef("");
  const onSearch = async (query) => {
    latest.current = query;
    const found = await searchCities(query);
    if (latest.current === query) setCities(found);
  };
  return (
    <Field name="city" label="City">
      <Select showSearch={{ filterOption: false, onSearch }} notFoundContent={null} options={cities.map(option)} />
    </Field>
  );
}

const Cascade = () => (
  <Field name="place" label="Destination">
    <Cascader options={places} />
  </Field>
);
const TreeChoice = () => (
  <Field name="office" label="Office">
    <TreeSelect treeData={places} />
  </Field>
);

function Dates() {
  return (
    <>
      <Field name="start" label="Start date" toPlain={isoDate}>
        <DatePicker />
      </Field>
      <Field name="due" label="Due date" toPlain={isoDate} initialValue={dayjs("2030-11-20")}>
        <DatePicker format="DD/MM/YYYY" />
      </Field>
      <Field name="stay" label="Stay" toPlain={(range) => range?.map(isoDate)}>
        <DatePicker.RangePicker placeholder={["Arrival", "Departure"]} />
      </Field>
      <Field name="alarm" label="Alarm" toPlain={(time) => time?.format("HH:mm")}>
        <TimePicker format="HH:mm" />
      </Field>
    </>
  );
}

function Numbers() {
  return (
    <>
      <Field name="quantity" label="Quantity" initialValue={1}>
        <InputNumber min={1} max={99} />
      </Field>
      <Field name="volume" label="Volume" initialValue={30}>
        <Slider />
      </Field>
      <Field name="rating" label="Rating" initialValue={2}>
        <Rate />
      </Field>
      <Field name="code" label="Code">
        <Input.OTP />
      </Field>
    </>
  );
}

function Choices() {
  return (
    <>
      <Field name="alerts" label="Alerts" initialValue={false}>
        <Switch />
      </Field>
      <Field name="plan" label="Plan" initialValue="Free">
        <Radio.Group optionType="button" options={plans} />
      </Field>
      <Field name="terms" valuePropName="checked" initialValue={false}>
        <Checkbox>Accept the terms</Checkbox>
      </Field>
    </>
  );
}

function Sections() {
  const [tab, setTab] = useValue("tab", "Profile");
  const [panels, setPanels] = useValue("panels", []);
  const [checked, setChecked] = useValue("checked", [], (keys) => keys.toSorted());
  const section = (label) => ({ key: label, label, children: `About ${label.toLowerCase()}.` });
  return (
    <>
      <Tabs activeKey={tab} onChange={setTab} items={["Profile", "Billing"].map(section)} />
      <Collapse activeKey={panels} onChange={setPanels} items={["Shipping", "Returns"].map(section)} />
      <Tree
        checkable
        treeData={places}
        fieldNames={{ title: "label", key: "value" }}
        checkedKeys={checked}
        onCheck={setChecked}
      />
    </>
  );
}

function Actions() {
  const [, setAction] = useValue("action", null);
  const item = ({ label, children }) => ({ key: label, label, children: children?.map(item) });
  return (
    <Form.Item>
      <Dropdown trigger={["click"]} menu={{ items: places.map(item), onClick: ({ key }) => setAction(key) }}>
        <Button>
          Move to <DownOutlined />
        </Button>
      </Dropdown>
      <Tooltip title="Delete">
        <Button icon={<DeleteOutlined />} onClick={() => setAction("delete")} />
      </Tooltip>
    </Form.Item>
  );
}

function Confirmation() {
  const [answer, setAnswer] = useValue("answer", null);
  return (
    <Modal title="Close the account?" open={!answer} onOk={() => setAnswer("ok")} onCancel={() => setAnswer("cancel")}>
      This cannot be undone.
    </Modal>
  );
}

function Uploads() {
  const names = (files) => files.map((file) => file.name);
  const [receipts, setReceipts] = useValue("receipts", [], names);
  const [scans, setScans] = useValue("scans", [], names);
  return (
    <>
      <Form.Item label="Receipt">
        <Upload beforeUpload={() => false} fileList={receipts} onChange={({ fileList }) => setReceipts(fileList)}>
          <Button icon={<UploadOutlined />}>Attach</Button>
        </Upload>
      </Form.Item>
      <Upload.Dragger
        multiple
        beforeUpload={() => false}
        fileList={scans}
        onChange={({ fileList }) => setScans(fileList)}
      >
        <InboxOutlined />
        <p>Drop scans here</p>
      </Upload.Dragger>
    </>
  );
}

const Page = choosePage({
  select: Selects,
  search: Search,
  cascader: Cascade,
  "tree-select": TreeChoice,
  dates: Dates,
  numbers: Numbers,
  choices: Choices,
  sections: Sections,
  menu: Actions,
  dialog: Confirmation,
  upload: Uploads,
});

createRoot(document.getElementById("app")).render(
  <Form layout="vertical" onFinish={() => send()}>
    <Field name="name" label="Name" initialValue="">
      <Input />
    </Field>
    <Page />
    <Field name="notes" label="Notes" initialValue="">
      <Input />
    </Field>
    <Button type="primary" htmlType="submit">
      Save
    </Button>
  </Form>,
);
