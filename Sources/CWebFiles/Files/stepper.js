// Makes a stepper's buttons work. The number field goes out of sight and holds the committed value for the form,
// and a text field takes its place for typing.
import { fire, standIn, update, watch } from "./controls.js";

// Either decimal mark is taken, except that the locale's other one groups thousands where it can: 1,500 or 1.500.
const readNumber = (text, format) => {
  const groupMark = format.format(0.5).includes(",") ? "." : ",";
  const grouped = new RegExp(`^[-+]?[1-9]\\d{0,2}([${groupMark}]\\d{3})+(?!\\d)`);
  const plain = text
    .normalize("NFKC")
    .replace(/[\s\u200e\u061c]/g, "")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) % 16)
    .replace("\u2212", "-")
    .replace(grouped, (whole) => whole.replaceAll(groupMark, ""))
    .replace(/[,\u066b]/, ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
};

const inputProperty = (name) => Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, name);

// No event tells that a script has set a field. A framework may have wrapped these already, and its wrappers stay.
const afterScriptSets = (field, callback) => {
  for (const name of ["value", "valueAsNumber"]) {
    const descriptor = Object.getOwnPropertyDescriptor(field, name) ?? inputProperty(name);
    const set = (value) => {
      descriptor.set.call(field, value);
      callback();
    };
    Object.defineProperty(field, name, { ...descriptor, set });
  }
};

watch(".ratingsmith-stepper", (root) => {
  const field = root.querySelector("input");
  const buttons = [...root.querySelectorAll("button")];
  const format = new Intl.NumberFormat(root.lang, { useGrouping: false, maximumFractionDigits: 9, numberingSystem: "latn" });
  const text = standIn(root, "typing", { type: "text", role: "spinbutton", autocomplete: "off" });
  const clamp = (number) => Math.min(Math.max(number, field.min), field.max);
  let shown;

  // Nine places and fifteen digits, as in the library, so that 0.1 + 0.2 is 0.3.
  const store = (number) => {
    const value = clamp(Number(Number(number.toPrecision(15)).toFixed(9)));
    inputProperty("value").set.call(field, value.toFixed(9).replace(/\.?0+$/, ""));
  };

  const show = (keepsText) => {
    // A value that is out of bounds would block the form from a field that nobody can see.
    if (field.validity.rangeOverflow || field.validity.rangeUnderflow) store(field.valueAsNumber);
    shown = field.value;
    if (!keepsText) text.value = shown && format.format(shown);
    const { disabled, required, min, max, ariaLabel, ariaDescription } = field;
    update(text, { disabled, required, ariaLabel, ariaDescription });
    update(text, { ariaValueNow: shown || null, ariaValueMin: min, ariaValueMax: max });
    // A phone's decimal keypad has no minus sign.
    text.inputMode = min >= 0 ? "decimal" : "text";
    for (const button of buttons) {
      update(button, { disabled: disabled || field.valueAsNumber === Number(button.dataset.direction > 0 ? max : min) });
    }
  };

  const set = (number, keepsText) => {
    const before = field.value;
    if (Number.isFinite(number)) store(number);
    show(keepsText);
    if (field.value !== before) for (const type of ["input", "change"]) fire(field, type);
  };

  const typed = () => readNumber(text.value, format);
  const move = (direction) => {
    const start = [typed(), field.valueAsNumber].find(Number.isFinite);
    set(start === undefined ? Number(field.min) : start + direction * field.dataset.step);
  };

  text.addEventListener("input", () => "live" in field.dataset && typed() === clamp(typed()) && set(typed(), true));
  text.addEventListener("blur", () => set(typed()));
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter") set(typed());
    if (event.key === "Escape") show();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    move(event.key === "ArrowUp" ? 1 : -1);
  });
  for (const button of buttons) button.addEventListener("click", () => move(Number(button.dataset.direction)));

  // What the user is typing stays, unless the value has changed beneath it. A reset empties the text.
  const refresh = () => show(field.value === shown && text.value !== "" && text.matches(":focus"));
  afterScriptSets(field, refresh);
  field.after(text);
  show();
  return refresh;
});
