/** Makes an element. Strings among its children become text, never markup. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

export const byId = (id) => document.getElementById(id);

/** Leaves unchanged text alone, so that a screen reader does not repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives a badge or a banner its look: {text, tone, icon}. With none it is hidden. */
export function setLook(element, look) {
  element.hidden = !look;
  setText(element, look?.text ?? "");
  element.dataset.tone = look?.tone ?? "";
  element.dataset.icon = look?.icon ?? "";
}

/**
 * Returns a function that shows a list of items in the parent. `make(item)` gives {element, update?}, which lasts as
 * long as the item's key does, so that focus and selection survive.
 */
export function keyedList(parent, keyOf, make) {
  let rows = new Map();
  return (items) => {
    const next = new Map(items.map((item) => [keyOf(item), rows.get(keyOf(item)) ?? make(item)]));
    rows.forEach((row, key) => next.has(key) || row.element.remove());
    rows = next;
    items.forEach((item, index) => {
      const { element, update } = rows.get(keyOf(item));
      update?.(item);
      if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
    });
  };
}

/** The settings after the # in the page's address. A page whose # is changed starts afresh. */
export function pageSettings() {
  addEventListener("hashchange", () => location.reload());
  const settings = new URLSearchParams(location.hash.slice(1));
  document.documentElement.dataset.theme = settings.get("theme") ?? "";
  return settings;
}
