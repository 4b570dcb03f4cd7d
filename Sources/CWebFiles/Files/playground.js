// The form is built from the server's option table.
import { groupStyles } from "./playground-looks.js";
import { Choices } from "./playground-state.js";

const commonKeys = ["value", "count", "label", "text", "title", "author", "frame", "distribution", "aspect", "entry", "image", "hint", "style", "state", "logo", "brand-color", "shape", "font", "show-value"];
const byId = (id) => document.getElementById(id);
let chosen;
let latestUpdate = 0;

const kind = () => chosen.tab;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function imageURL(extension, extra = {}, of = kind()) {
  const kept = chosen.settings(of).filter(([key]) => !(key in extra));
  const query = new URLSearchParams([...kept, ...Object.entries(extra)]).toString();
  const path = `${of}/${encodeURIComponent(chosen.value(of))}.${extension}`;
  return new URL(query ? `${path}?${query}` : path, location.href).href;
}

function change(key, text) {
  chosen.set(key, text);
  update();
}

// A switch's default depends on the other options. It is on if turning the option off changes the picture.
async function showSwitch(input, number) {
  const [plain, off] = await Promise.all(
    ["", "false"].map((text) =>
      fetch(imageURL("svg", { [input.name]: text })).then((response) => response.text(), String),
    ),
  );
  if (number !== latestUpdate) return;
  input.defaultChecked = plain !== off;
  const given = chosen.get(input.name);
  input.checked = given ? !/^(false|no|off|0)$/i.test(given) : input.defaultChecked;
}

function switchControl({ key, help }) {
  const input = element("input", { type: "checkbox", role: "switch", name: key });
  input.addEventListener("input", () => change(key, input.checked === input.defaultChecked ? "" : `${input.checked}`));
  return element("label", { className: "switch", title: help }, input, element("span", {}, key.replaceAll("-", " ")));
}

function control(option) {
  if (option.type === "flag") return switchControl(option);
  const { choices } = option;
  const input = choices.length
    ? element("select", {}, ...["", ...choices].map((choice) => new Option(choice || "default", choice)))
    : element("input", { spellcheck: false, placeholder: option.key === "value" ? chosen.kinds[kind()].value : "" });
  Object.assign(input, { name: option.key, value: chosen.get(option.key) });
  input.addEventListener("input", () => change(option.key, input.value));
  if (option.type === "icon") input.setAttribute("list", "icons");
  const row = element("span", { className: "row" }, input);
  if (option.type === "color") {
    const picked = /^#?([\da-f]{6})$/i.exec(input.value)?.[1] ?? "f5a300";
    const picker = element("input", { type: "color", value: `#${picked}`, ariaLabel: `Pick ${option.key}` });
    picker.addEventListener("input", () => {
      input.value = picker.value.slice(1);
      change(option.key, input.value);
    });
    row.append(picker);
  }
  return element("label", { title: option.help }, option.key.replaceAll("-", " "), row);
}

function build() {
  const isAll = kind() === "all";
  const every = Object.values(chosen.kinds).flatMap((table) => table.options);
  const options = isAll
    ? every.filter((option) => (option.key === "style" || chosen.isLook(option.key)) && option === every.find(({ key }) => key === option.key))
    : chosen.kinds[kind()].options;
  for (const id of ["panes", "looks", "downloads", "snippets"]) byId(id).hidden = isAll;
  byId("every").hidden = !isAll;
  const common = commonKeys.flatMap((key) => options.filter((option) => option.key === key));
  const others = options.filter((option) => !common.includes(option));
  const groups = [...new Set(others.map((option) => option.group))].map((group) => {
    const members = others.filter((option) => option.group === group);
    const fields = element("div", { className: "fields" }, ...members.map(control));
    return element("details", { open: members.some((option) => chosen.get(option.key)) }, element("summary", {}, group), fields);
  });
  byId("form").replaceChildren(element("div", { className: "fields" }, ...common.map(control)), ...groups);

  const tabs = [...Object.keys(chosen.kinds), "all"].map((name) =>
    element("button", { type: "button", ariaPressed: name === kind(), onclick: () => showTab(name) }, name),
  );
  byId("kinds").replaceChildren(...tabs);
  update();
}

function showTab(name) {
  chosen.tab = name;
  build();
  byId("kinds").querySelector("[aria-pressed=true]").focus();
}

function showLooks() {
  const option = chosen.option(kind(), "style") ?? chosen.option(kind(), "state");
  const itemStyles = chosen.option("rating", "style").choices;
  // An overlay cannot be drawn without a picture, and a card's list and row are of its entries.
  const needs = { overlay: "image", list: "entry", row: "entry" };
  const names = option.choices.filter((name) => !needs[name] || chosen.get(needs[name]));
  const hadFocus = byId("looks").contains(document.activeElement);
  const selected = chosen.settings(kind()).flatMap(([key, text]) => (key === option.key ? [text] : []));
  const makeButton = (name) => {
    const choose = () => {
      byId("form").elements[option.key].value = name;
      change(option.key, name);
    };
    // A whole card would be too small to show its stars, so their styles are shown on a bare rating.
    const isOfItems = itemStyles.includes(name);
    const shared = new URLSearchParams(chosen.getSharedSettings("rating").filter(([key]) => key !== "style"));
    const src = isOfItems ? `rating/4.3.svg?${shared}&style=${name}` : imageURL("svg", { [option.key]: name });
    const ariaPressed = selected.length ? selected.includes(name) : name === option.choices[0];
    return element("button", { type: "button", ariaPressed, onclick: choose }, element("img", { src, alt: "" }), name);
  };
  const looks = groupStyles(kind(), names, itemStyles).flatMap(([heading, members]) => {
    const className = ["Website badges", "Layouts"].includes(heading) ? "large" : "";
    return [element("h2", {}, heading), element("div", { className }, ...members.map(makeButton))];
  });
  byId("looks").replaceChildren(...looks);
  if (hadFocus) byId("looks").querySelector("[aria-pressed=true]")?.focus();
}

function showEveryKind() {
  const panes = ["light", "dark"].map((page) => {
    const extra = page === "dark" ? { appearance: "dark" } : {};
    const images = Object.keys(chosen.kinds).map((name) => element("img", { src: imageURL("svg", extra, name), alt: `A ${name} on a ${page} page` }));
    return element("div", { className: page }, ...images);
  });
  byId("every").replaceChildren(...panes);
}

function saveTheme() {
  const file = new Blob([`${JSON.stringify(chosen.theme(), null, 2)}\n`], { type: "application/json" });
  const link = element("a", { href: URL.createObjectURL(file), download: "theme.json" });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function openTheme({ target }) {
  const [file] = target.files;
  try {
    chosen.open(JSON.parse(await file.text()));
    build();
  } catch (error) {
    showError(`${file.name}: ${error.message}`);
  }
  target.value = "";
}

function showSnippets(svg, markup) {
  const [alt, width, height] = ["aria-label", "width", "height"].map((name) => svg.getAttribute(name));
  const url = imageURL("svg");
  const quoted = (word) => (/^[\w.,/%=:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const image = element("img");
  for (const [name, text] of Object.entries({ src: url, alt, width, height })) image.setAttribute(name, text);
  const flags = chosen.settings(kind()).map(([key, text]) => quoted(`--${key}=${text}`));
  const snippets = {
    URL: url,
    Markdown: `![${alt.replace(/[\\`*_[\]<>&]/g, "\\$&")}](${url.replaceAll("(", "%28").replaceAll(")", "%29")})`,
    HTML: image.outerHTML,
    // This one needs no server: it is the image itself.
    SVG: markup.trim(),
    Command: ["ratingsmith", kind(), quoted(chosen.value(kind())), ...flags, "-o", `${kind()}.svg`].join(" "),
  };
  const rows = Object.entries(snippets).map(([name, text]) => {
    const field = element("textarea", { readOnly: true, rows: 3, value: text, id: `snippet-${name.toLowerCase()}` });
    const copy = element("button", { type: "button", ariaLabel: `Copy ${name}` }, "Copy");
    copy.addEventListener("click", async () => {
      // A page that is not served securely has no clipboard, so the text is also selected.
      field.select();
      await navigator.clipboard?.writeText(text);
      if (navigator.clipboard) copy.textContent = "Copied";
    });
    return element("label", {}, name, element("span", { className: "row" }, field, copy));
  });
  byId("snippets").replaceChildren(...rows);
  Object.assign(byId("download-svg"), { href: url, download: `${kind()}.svg` });
  Object.assign(byId("download-png"), { href: imageURL("png", { scale: 2 }), download: `${kind()}@2x.png` });
}

// The last good picture stays, faded, and the field that the server names is marked.
function showError(message, key) {
  Object.assign(byId("error"), { hidden: !message, textContent: message });
  for (const field of byId("form").elements) field.ariaInvalid = field.name === key;
}

async function update() {
  const query = chosen.query();
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  const isAll = kind() === "all";
  if (!isAll) showLooks();
  const number = ++latestUpdate;
  const response = await fetch(imageURL("svg", {}, isAll ? "rating" : kind())).catch(() => undefined);
  const text = (await response?.text()) ?? "The server is not answering.";
  if (number !== latestUpdate) return;
  showError(response?.ok ? "" : text, response?.headers.get("Ratingsmith-Option"));
  if (!response?.ok) return;
  if (isAll) return showEveryKind();
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((name) => svg.getAttribute(name));
  const zoom = byId("true-size").checked ? 1 : 2;
  for (const pane of ["light", "dark"]) Object.assign(byId(pane), { src: imageURL("svg"), width: zoom * Number.parseFloat(width) });
  byId("measure").textContent = `${width} × ${height}`;
  for (const input of byId("form").querySelectorAll("[type=checkbox]")) showSwitch(input, number);
  showSnippets(svg, text);
}

byId("form").addEventListener("submit", (event) => event.preventDefault());
byId("true-size").addEventListener("input", update);
byId("reset").addEventListener("click", () => {
  chosen.clear();
  build();
});
byId("save").addEventListener("click", saveTheme);
byId("open").addEventListener("click", () => byId("theme-file").click());
byId("theme-file").addEventListener("change", openTheme);
fetch("icons.json")
  .then((response) => response.json())
  .then((names) => byId("icons").replaceChildren(...names.map((name) => new Option(name))));
fetch("options.json")
  .then((response) => response.json())
  .then((tables) => {
    chosen = new Choices(tables, new URLSearchParams(location.search));
    build();
  });
