// The search box and the filters. They are kept in the address, so that a reload or a shared link has the same view.

import { call } from "../server/api.js";
import { byId, fill, option } from "../parts/dom.js";
import { composing, whenTyped } from "../parts/keys.js";
import { capitalised, runName } from "../parts/wording.js";
import { load, worklist } from "./worklist.js";

const DEFAULTS = { order: "doubt", status: "open" };

const form = byId("filters");
const fields = [...form.elements].filter((field) => field.name);
/** Set while a search has widened the status from "To review" to "All". */
let widened = false;

export function startFilterBar() {
  for (const field of fields) {
    if (field.tagName === "INPUT") whenTyped(field, apply, field.name === "search" ? 120 : 400);
    else listenTo(field);
  }
  form.addEventListener("keydown", leaveField);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    setFilter({ order: form.elements.order.value.replace("sample", "doubt") });
  });
  byId("more-filters").addEventListener("click", ({ currentTarget }) => {
    currentTarget.ariaExpanded = form.classList.toggle("unfolded");
  });
  setFilter(Object.fromEntries(new URLSearchParams(location.search)));
  offerChoices();
}

export function setFilter(filter) {
  widened = false;
  for (const field of fields) {
    const value = filter[field.name] ?? DEFAULTS[field.name] ?? "";
    if (field.options && !DEFAULTS[field.name]) offer(field, [[value, value]]);
    field.value = value;
    field.value ||= DEFAULTS[field.name] ?? "";
  }
  apply();
}

export function focusSearch() {
  form.elements.search.focus();
  form.elements.search.select();
}

export function clearSearch() {
  form.elements.search.value = "";
  apply();
}

/** The labels of one of the lists, by value. */
export const choicesOf = (name) =>
  Object.fromEntries([...form.elements[name].options].map((each) => [each.value, each.text]));

export function describeFilter() {
  const set = fields.filter((field) => field.value && !field.disabled && field.name !== "order");
  const text = (field) => field.selectedOptions?.[0].text.toLowerCase() ?? field.value;
  return set.map((field) => `${field.name.replace("_", ". ")}: ${text(field)}`).join(", ");
}

function apply() {
  const { search, status, order } = form.elements;
  const searching = Boolean(search.value.trim());
  if (searching && !worklist.filter?.search && status.value === "open") [status.value, widened] = ["all", true];
  if (!searching && widened) [status.value, widened] = ["open", false];
  const sampling = order.value === "sample" && !searching;
  for (const field of fields) field.disabled = field === order ? searching : sampling && field !== search;
  if (!form.checkValidity()) return;
  const values = [...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  const filter = Object.fromEntries(values);
  if (JSON.stringify(filter) === JSON.stringify(worklist.filter)) return;
  const chosen = values.filter(([name, value]) => value !== DEFAULTS[name] && !(widened && name === "status"));
  history.replaceState(null, "", chosen.length ? `?${new URLSearchParams(chosen)}` : location.pathname);
  form.querySelector("[type=reset]").hidden = chosen.every(([name]) => name === "order");
  load(filter);
}

/** A list that was used with the mouse gives the keys back, or the next R would choose "Rejected". */
function listenTo(select) {
  let byMouse = false;
  select.addEventListener("pointerdown", () => (byMouse = true));
  select.addEventListener("keydown", () => (byMouse = false));
  select.addEventListener("change", () => {
    if (select.name === "status") widened = false;
    if (byMouse) select.blur();
    apply();
  });
}

function leaveField(event) {
  if (composing(event) || !event.target.name) return;
  const intoResults = event.key === "ArrowDown" && event.target.name === "search";
  if (!["Enter", "Escape"].includes(event.key) && !intoResults) return;
  event.preventDefault();
  if (event.key === "Escape" && event.target.name === "search") event.target.value = "";
  event.target.blur();
  apply();
}

export async function offerChoices() {
  const choices = await call("choices").catch(() => null);
  if (!choices) return;
  const { origin, run, language } = form.elements;
  offer(
    origin,
    choices.origins.map((each) => [each, capitalised(each)]),
  );
  offer(
    run,
    choices.runs.map((each) => [String(each.id), capitalised(runName(each))]),
  );
  offer(
    language,
    choices.languages.map((each) => [each, each]),
  );
  language.parentElement.hidden = language.options.length < 3 && !language.value;
  fill(
    byId("sites"),
    choices.sites.map((site) => option(site, "")),
  );
}

function offer(select, choices) {
  for (const [value, label] of choices.filter(([value]) => value)) {
    const known = [...select.options].find((each) => each.value === value);
    if (!known) select.append(option(value, label));
    else if (label !== value) known.text = label;
  }
}
