// Finds controls, now and whenever the page adds one. The library joins this file and the controls' own into one
// script, without the imports.

// `start` brings one control to life, and returns a function that shows its state after the page has changed it.
export const watch = (selector, start) => {
  // Every self-contained control carries this script, and the first copy serves them all.
  const key = Symbol.for(selector);
  if (document[key]) return;
  document[key] = true;

  const refreshers = new WeakMap();
  const visit = (root) => {
    if (refreshers.has(root)) refreshers.get(root)();
    // The shared definitions come last, so the parser has not finished a control that lacks them.
    else if (root.querySelector(".shared")) refreshers.set(root, start(root));
  };
  const observer = new MutationObserver((records) => {
    const roots = new Set();
    for (const { target, addedNodes } of records) {
      roots.add(target.closest?.(selector));
      for (const node of addedNodes) {
        roots.add(node.closest?.(selector));
        for (const root of node.querySelectorAll?.(selector) ?? []) roots.add(root);
      }
    }
    for (const root of roots) if (root?.isConnected) visit(root);
  });
  const attributeFilter = ["value", "checked", "disabled", "required", "min", "max"];
  observer.observe(document, { subtree: true, childList: true, attributeFilter });

  // The event comes before the fields are reset.
  const afterReset = ({ target }) => setTimeout(() => target.querySelectorAll(selector).forEach(visit));
  document.addEventListener("reset", afterReset, true);
  document.querySelectorAll(selector).forEach(visit);
};

// Writes only what differs, because each write would bring the observer back to the same control.
export const update = (element, properties) => {
  for (const [name, value] of Object.entries(properties)) if (element[name] !== value) element[name] = value;
};

// An input that the user works and the form does not submit. Its own events stay hidden from the page.
export const standIn = (root, className, properties) => {
  // A copy of a live control comes with a dead one.
  root.querySelector(`.${className}`)?.remove();
  const input = Object.assign(document.createElement("input"), { className, ...properties });
  for (const type of ["input", "change"]) input.addEventListener(type, (event) => event.stopPropagation());
  return input;
};

export const fire = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));
