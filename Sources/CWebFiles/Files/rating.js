// Turns a rating's radio buttons into a slider that follows a drag. They stay the form's field and the only state,
// and the zones in their labels are the only geometry.
import { fire, standIn, update, watch } from "./controls.js";

// Pixels that a finger must move sideways before it is rating and not scrolling.
const dragThreshold = 8;
// The button that each live control last had checked, which a newcomer of the same name unchecks.
const lastChecked = new WeakMap();
const ratingOf = (element) => element.closest(".ratingsmith-rating");

// Radio buttons of one name are one group, so a second control in the same form needs another.
const takeOwnName = (root, radios) => {
  const { name, form } = radios[0];
  const others = (candidate) =>
    [...document.getElementsByName(candidate)].filter((other) => other.form === form && !root.contains(other));
  const isSettled = (other) => !ratingOf(other) || lastChecked.has(ratingOf(other));
  let suffix = "";
  for (let number = 2; others(name + suffix).some(isSettled); number++) suffix = `-${number}`;
  const rivals = others(name);
  if (rivals.length === 0) return;
  for (const radio of radios) Object.assign(radio, { name: name + suffix, checked: radio.defaultChecked });
  if (suffix) for (const rival of rivals) if (lastChecked.get(ratingOf(rival)) === rival) rival.checked = true;
};

// The first zone that reaches the point, as in the library. The last of a row, and of all, reach everything.
const radioAt = (root, { clientX, clientY }) => {
  const zones = [...root.querySelectorAll("label > svg > rect")];
  const [left, top, width] = zones[0].parentNode.getAttribute("viewBox").split(" ").map(Number);
  const box = root.getBoundingClientRect();
  const x = left + ((clientX - box.left) * width) / box.width;
  const y = top + ((clientY - box.top) * width) / box.width;
  const edge = (zone, name) => Number(zone.getAttribute(name));
  const rowTop = edge(zones.findLast((zone) => edge(zone, "y") <= y) ?? zones[0], "y");
  const row = zones.filter((zone) => edge(zone, "y") === rowTop);
  const reaches = (zone, index) => {
    const past = root.dir === "rtl" ? edge(zone, "x") - x : x - edge(zone, "x") - edge(zone, "width");
    return past < (index === 0 ? -1e-6 : 1e-6);
  };
  return (row.find(reaches) ?? row.at(-1)).closest("label").control;
};

watch(".ratingsmith-rating", (root) => {
  const group = root.querySelector("[role=radiogroup]");
  const radios = () => [...group.querySelectorAll("input")];
  const choices = () => radios().filter((radio) => radio.parentNode.querySelector(":scope > svg > rect"));
  const checked = () => radios().find((radio) => radio.checked);
  const isDisabled = () => radios()[0].matches(":disabled");
  // A real input, so that a disabled fieldset disables it and a touch screen reader can adjust it.
  const slider = standIn(root, "slider", { type: "range", step: "any" });
  // No event tells that a script has checked a button, but the style sheet makes that change its width.
  const resizes = new ResizeObserver(() => announce());
  let press;

  const announce = () => {
    const radio = checked();
    lastChecked.set(root, radio);
    update(slider, {
      min: choices()[0].value,
      max: choices().at(-1).value,
      value: (radio ?? choices()[0]).value,
      disabled: radios()[0].disabled,
      ariaLabel: group.ariaLabel,
      ariaValueText: radio ? radio.ariaLabel : root.dataset.unrated,
    });
  };
  const refresh = () => {
    for (const radio of radios()) {
      radio.tabIndex = -1;
      resizes.observe(radio);
    }
    announce();
  };
  // A cleared control has no button to speak for it, so its group does, with an empty value.
  const report = (type) => fire(checked() ?? Object.assign(group, { name: radios()[0].name, value: "" }), type);

  const preview = (radio) => {
    root.querySelector(".preview")?.classList.remove("preview");
    if (radio && !radio.checked) radio.parentNode.classList.add("preview");
  };

  // No button means no rating. Returns whether anything changed.
  const choose = (radio) => {
    preview();
    if (radio === checked() || (!radio && radios()[0].required)) return false;
    (radio ?? checked()).checked = Boolean(radio);
    announce();
    report("input");
    return true;
  };
  const commit = (radio) => choose(radio) && report("change");

  const neighbour = (direction) => {
    const value = Number(checked()?.value ?? Math.min(0, choices()[0].value));
    const ordered = direction > 0 ? choices() : choices().reverse();
    return ordered.find((radio) => (radio.value - value) * direction > 0) ?? ordered.at(-1);
  };

  const follow = (event) => {
    const radio = radioAt(root, event);
    press.hasLeftValue ||= radio !== press.before;
    choose(radio);
  };
  const release = () => {
    if (press && checked() !== press.before) report("change");
    press = undefined;
  };

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary || isDisabled()) return;
    press = { start: event, before: checked(), isDrag: event.pointerType === "mouse" };
    root.setPointerCapture(event.pointerId);
    if (press.isDrag) follow(event);
  });
  root.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || isDisabled()) return;
    if (!press) return event.pointerType === "touch" || preview(radioAt(root, event));
    const [across, down] = ["clientX", "clientY"].map((axis) => Math.abs(event[axis] - press.start[axis]));
    press.isDrag ||= across > Math.max(down, dragThreshold);
    if (press.isDrag) follow(event);
  });
  root.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    if (!press.isDrag) follow(press.start);
    if (!press.hasLeftValue) choose();
    slider.focus({ preventScroll: true, focusVisible: false });
    release();
  });
  root.addEventListener("pointercancel", release);
  root.addEventListener("pointerleave", () => preview());
  // A label would otherwise check its own button, wherever the drag ended.
  root.addEventListener("click", (event) => event.target.matches("input") || event.preventDefault());
  root.addEventListener("change", announce);

  root.addEventListener("keydown", (event) => {
    const [ArrowDown, ArrowUp] = [neighbour(-1), neighbour(1)];
    const [ArrowLeft, ArrowRight] = root.dir === "rtl" ? [ArrowUp, ArrowDown] : [ArrowDown, ArrowUp];
    const ends = { Home: choices()[0], End: choices().at(-1), Delete: undefined, Backspace: undefined };
    const keys = { ArrowLeft, ArrowRight, ArrowUp, ArrowDown, ...ends };
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey || isDisabled()) return;
    event.preventDefault();
    // A form that is blocked puts the focus on a radio button.
    slider.focus();
    commit(keys[event.key]);
  });
  slider.addEventListener("input", () => {
    commit(neighbour(Math.sign(slider.value - (checked() ?? choices()[0]).value)));
    announce();
  });

  takeOwnName(root, radios());
  group.ariaHidden = "true";
  root.append(slider);
  refresh();
  return refresh;
});
