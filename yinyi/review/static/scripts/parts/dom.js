// Building elements. Children are added as nodes or as text, never parsed, so crawled text cannot become markup.

/** `el("p.note", {title: "…"}, "text", node)`. A property that is null or false is left out, and so is such a child. */
export function el(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(properties)) {
    if (value === null || value === undefined || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") Object.assign(element.style, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const byId = (id) => document.getElementById(id);

export const button = (name, onclick, ...children) => el(`button${name}`, { type: "button", onclick }, ...children);

export const option = (value, label = value) => el("option", { value }, label);

export const optionsOf = (labels) => Object.entries(labels).map(([value, label]) => option(value, label));

const drawnFrom = {};

/** Fills an element again only if its `inputs` have changed, which keeps the focus or a selection inside it. */
export function redraw(id, inputs, build) {
  const summary = JSON.stringify(inputs, (key, value) => (key === "as_of" ? null : value));
  if (drawnFrom[id] !== summary) fill(byId(id), build());
  drawnFrom[id] = summary;
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
