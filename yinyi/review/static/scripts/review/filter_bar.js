// The search box and the filters, which edit the address. What is typed goes to the server as it is: a wrong value gives
// an error in the list, in Bulk and in Download alike, and never a wider filter.

import { byId, fill, option } from "../parts/dom.js";
import { composing, leftForm, whenTyped } from "../parts/keys.js";
import { capitalised, runName } from "../parts/wording.js";
import { call } from "../server/api.js";
import { address, go } from "../views/address.js";
import { load, worklist } from "./worklist.js";

const form = byId("filters");
const fields = [...form.elements].filter((field) => field.name);
const defaults = ({ search }) => ({ order: "doubt", status: search ? "all" : "open" });

/** The field whose typing made the latest address. More of it is no new step for Back. */
let typedIn = null;

export function startFilterBar() {
  for (const field of fields) {
    if (field.tagName === "INPUT") whenTyped(field, () => commit(field), field.name === "search" ? 120 : 400);
    else giveKeysBack(field);
  }
  form.addEventListener("change", ({ target }) => commit(target));
  form.addEventListener("keydown", leaveField);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    setFilter({ order: address.filter.order === "sample" ? null : address.filter.order });
  });
  byId("more-filters").addEventListener("click", ({ currentTarget }) => {
    currentTarget.ariaExpanded = form.classList.toggle("unfolded");
  });
  address.addEventListener("change", follow);
  offerChoices();
}

export const setFilter = (filter) => go({ view: "review", filter });

/** The filter as the bar shows it, even if its last letter was typed a moment ago. */
export function shownFilter() {
  commit(typedIn);
  return worklist.filter;
}

export const isNarrowed = () => fields.some(({ name }) => name !== "order" && address.filter[name]);

export function describeFilter() {
  const set = fields.filter(({ name }) => name !== "order" && worklist.filter[name]);
  const text = (field) => field.selectedOptions?.[0].text.toLowerCase() ?? worklist.filter[field.name];
  const title = (field) => (field.ariaLabel ?? field.labels[0].firstChild.data).trim().toLowerCase();
  return set.map((field) => `${title(field)}: ${text(field)}`).join(", ");
}

export function focusSearch() {
  form.elements.search.focus();
  form.elements.search.select();
}

export const clearSearch = () => setFilter({ ...address.filter, search: null });

/** The values of one of the lists, with their labels. */
export const choicesOf = (name) =>
  Object.fromEntries([...form.elements[name].options].slice(1).map((each) => [each.value, each.text]));

const valueOf = (field) => (field.validity.badInput ? "?" : field.value.trim());

/** A default is left out of the address, so that "To review" widens to "All" for as long as a search lasts. */
function commit(field) {
  const [usual, before] = [defaults(address.filter), address.filter];
  const edited = fields.filter((each) => valueOf(each) !== (before[each.name] ?? usual[each.name] ?? ""));
  if (!edited.length) return;
  const values = edited.map((each) => [each.name, valueOf(each) === usual[each.name] ? null : valueOf(each)]);
  go({ filter: { ...before, ...Object.fromEntries(values) } }, { replace: Boolean(field) && field === typedIn });
  typedIn = field?.tagName === "INPUT" ? field : null;
}

function follow() {
  const values = { ...defaults(address.filter), ...address.filter };
  const sampling = values.order === "sample" && !values.search;
  for (const field of fields) {
    const value = values[field.name] ?? "";
    if (field.options) offer(field, [value]);
    if (valueOf(field) !== value) field.value = value;
    field.disabled = field.name === "order" ? Boolean(values.search) : sampling && field.name !== "search";
    field.closest("label")?.classList.toggle("set", Boolean(address.filter[field.name]));
  }
  form.querySelector("[type=reset]").hidden = !isNarrowed();
  typedIn = null;
  const used = fields.filter((field) => !field.disabled && values[field.name]);
  const filter = Object.fromEntries(used.map(({ name }) => [name, values[name]]));
  if (JSON.stringify(filter) !== JSON.stringify(worklist.filter)) load(filter);
}

/** After a list was used with the mouse, the next R would otherwise choose "Rejected". */
function giveKeysBack(select) {
  let byMouse = false;
  select.addEventListener("pointerdown", () => (byMouse = true));
  select.addEventListener("keydown", () => (byMouse = false));
  select.addEventListener("change", () => byMouse && select.blur());
}

function leaveField(event) {
  const field = event.target;
  if (composing(event) || !field.name) return;
  const intoResults = event.key === "ArrowDown" && field.name === "search";
  if (!["Enter", "Escape"].includes(event.key) && !intoResults) return;
  event.preventDefault();
  if (event.key === "Escape" && field.name === "search") field.value = "";
  commit(field);
  field.blur();
  leftForm();
}

export async function offerChoices() {
  const choices = await call("choices").catch(() => null);
  if (!choices) return;
  for (const name of ["origin", "kind", "type"]) offer(form.elements[name], choices[`${name}s`], capitalised);
  offer(form.elements.language, choices.languages);
  const runs = new Map(choices.runs.map((run) => [String(run.id), capitalised(runName(run))]));
  offer(form.elements.run, [...runs.keys()], (id) => runs.get(id));
  const sites = choices.sites.map((site) => option(site, ""));
  fill(byId("sites"), sites);
}

function offer(select, values, label = null) {
  for (const value of values) {
    const known = [...select.options].find((each) => each.value === value);
    if (!known) select.append(option(value, label?.(value)));
    else if (label) known.text = label(value);
  }
}
