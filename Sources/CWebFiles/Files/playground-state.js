// What has been chosen: one look for every kind, and each kind's own options. The page's query string holds all of it.
const lookKeys = ["font", "font-weight", "shape", "points", "corner-radius", "inner-radius", "off", "fill", "tint", "score-colors", "on-icon", "off-icon", "half-icon", "logo", "score-logos", "grades", "locale"];
// These say what an image shows and not how it looks, so a theme does not keep them.
const contentKeys = ["value", "count", "min", "max", "items", "label", "title", "subtitle", "text", "author", "date", "verified", "hint", "state", "distribution", "aspect", "entry", "image", "alt", "theme"];
// What a tab starts with, where a value alone would not show what the kind is for.
const starters = {
  badge: { value: "4.8", count: "1234", style: "panel" },
  summary: { value: "none", distribution: "5:113,4:51,3:16,2:3,1:10" },
  comparison: { title: "Rated everywhere", entry: "Phone store:4.7:12840;Readers:8.8/10;Critics:90%" },
  card: { title: "The Salt Road and Other Journeys", count: "1234" },
  review: { text: "Simply the best coffee I have made at home.", author: "Tom O." },
};

// A theme's top-level logo does not apply to these kinds, so they need it in their sections.
const sectionLogoKinds = ["rating", "summary"];

export class Choices {
  // `kinds` is the server's option table.
  constructor(kinds, query) {
    this.kinds = kinds;
    const defaultTab = query.size ? "rating" : "badge";
    this.tab = query.get("kind") === "all" || Object.hasOwn(kinds, query.get("kind")) ? query.get("kind") : defaultTab;
    this.clear();
    const given = new Set();
    for (const [name, text] of query) {
      const [kind, key] = name.includes(".") ? name.split(".") : [this.tab, name];
      if (name === "kind" || (!Object.hasOwn(kinds, kind) && !this.isLook(key, text))) continue;
      // A link that says what a kind shows replaces all that it starts with.
      if (contentKeys.includes(key) && !given.has(kind)) {
        for (const started of Object.keys(starters[kind] ?? {})) this.own[kind].delete(started);
        given.add(kind);
      }
      if (name.includes(".")) this.own[kind]?.set(key, text);
      else this.set(key, text, kind);
    }
  }

  clear() {
    this.look = new Map();
    this.own = Object.fromEntries(Object.keys(this.kinds).map((kind) => [kind, new Map(Object.entries(starters[kind] ?? {}))]));
  }

  option(kind, key) {
    return this.kinds[kind].options.find((option) => option.key === key);
  }

  // Whether every kind shares the option. A style is shared if it is that of the items, and not a layout.
  isLook(key, text) {
    if (key === "style") return this.option("rating", key).choices.includes(text);
    return lookKeys.includes(key) || Object.keys(this.kinds).some((kind) => this.option(kind, key)?.type === "color");
  }

  // The shared options that `kind` takes.
  getSharedSettings(kind) {
    if (!Object.hasOwn(this.kinds, kind)) return [...this.look];
    return [...this.look].filter(([key, text]) => (key === "style" ? this.option(kind, key)?.choices.includes(text) : this.option(kind, key)));
  }

  get(key, kind = this.tab) {
    return this.own[kind]?.get(key) ?? new Map(this.getSharedSettings(kind)).get(key) ?? "";
  }

  set(key, text, kind = this.tab) {
    const own = this.own[kind];
    if (key === "style" && this.isLook(key, own?.get(key))) own.delete(key);
    // An opened theme may have given one kind a colour of its own, which then stays that kind's.
    const isShared = key === "style" ? this.isLook(key, text) || (text === "" && !own?.has(key)) : this.isLook(key) && !own?.has(key);
    const target = isShared ? this.look : own;
    if (text === "") target.delete(key);
    else target.set(key, text);
  }

  value(kind) {
    return this.own[kind].get("value") || this.kinds[kind].value;
  }

  settings(kind) {
    // A kind takes two styles: its layout, and that of its items.
    const shared = this.getSharedSettings(kind).filter(([key]) => key === "style" || !this.own[kind].has(key));
    return [...shared, ...this.own[kind]].filter(([key, text]) => key !== "value" && text !== "");
  }

  query() {
    const query = new URLSearchParams([["kind", this.tab], ...this.look]);
    for (const [kind, own] of Object.entries(this.own)) {
      const starter = starters[kind] ?? {};
      const isStarterKey = (key) => contentKeys.includes(key) || key in starter;
      const isAsStarted = JSON.stringify([...own].filter(([key]) => isStarterKey(key))) === JSON.stringify(Object.entries(starter));
      for (const [key, text] of own) {
        if (!isAsStarted || !isStarterKey(key)) query.append(kind === this.tab && !this.isLook(key, text) ? key : `${kind}.${key}`, text);
      }
    }
    return query;
  }

  theme() {
    const sections = Object.entries(this.own).map(([kind, own]) => {
      const sharedLogo = sectionLogoKinds.includes(kind) ? [...this.look].filter(([key]) => key === "logo") : [];
      const kept = [...sharedLogo, ...own].filter(([key]) => !contentKeys.includes(key));
      const typed = kept.map(([key, text]) => [key, /^(true|false|0|[1-9]\d{0,8})$/.test(text) ? JSON.parse(text) : text]);
      return [kind, Object.fromEntries(typed)];
    });
    return Object.fromEntries([...this.look, ...sections.filter(([, section]) => Object.keys(section).length)]);
  }

  // Replaces the look with the theme's, and keeps what the images show. It throws before it changes anything.
  open(theme) {
    const isObject = (value) => value?.constructor === Object;
    if (!isObject(theme)) throw new Error("A theme is one JSON object of option keys.");
    const folded = (key) => key.toLowerCase().replace(/[-_ ]/g, "");
    const names = Object.keys(this.kinds);
    const look = new Map();
    const own = Object.fromEntries(names.map((kind) => [kind, new Map([...this.own[kind]].filter(([key]) => contentKeys.includes(key)))]));
    const isLogoShared = sectionLogoKinds.every((kind) => theme[kind]?.logo === theme.logo);
    const take = (name, value, section) => {
      if (name.startsWith("$") || value === null || ["format", "scale"].includes(name)) return;
      const owners = (section ? [section] : names).flatMap((kind) =>
        this.kinds[kind].options.filter(({ key }) => folded(key) === folded(name)).map((option) => ({ kind, ...option })),
      );
      if (!owners.length) throw new Error(`"${name}" is not an option${section ? ` of a ${section}` : ""} that this page offers.`);
      const text = [value].flat().join(";");
      for (const { kind, key, choices } of owners) {
        if (key === "logo" && isLogoShared && text === theme.logo) look.set(key, text);
        else if (key === "logo") {
          if (section || !sectionLogoKinds.includes(kind)) own[kind].set(key, text);
        } else if (!section && this.isLook(key, text)) look.set(key, text);
        else if (section || key !== "style" || choices.includes(text)) own[kind].set(key, text);
      }
    };
    const isSection = ([name, value]) => names.includes(name) && isObject(value);
    for (const entry of Object.entries(theme)) if (!isSection(entry)) take(...entry);
    for (const [kind, section] of Object.entries(theme).filter(isSection)) {
      for (const entry of Object.entries(section)) take(...entry, kind);
    }
    Object.assign(this, { look, own });
  }
}
