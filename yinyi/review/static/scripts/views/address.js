// The page's address says which view is shown and which filter is set. Nothing else does, so a link, a reload and Back
// all give the same list.

import { byId } from "../parts/dom.js";

const tabs = [...document.querySelectorAll("[data-view]")];

/** Has the `view` and the `filter`. Announces `change`, and the name of a view when it is shown. */
export const address = Object.assign(new EventTarget(), { view: null, filter: {} });

export const showing = (view) => address.view === view;

export const show = (view) => go({ view });

export function go({ view = address.view, filter = address.filter }, { replace = false } = {}) {
  const parts = Object.entries({ view: view !== "review" && view, ...filter }).filter(([, value]) => value);
  const query = parts.length ? `?${new URLSearchParams(parts)}` : "";
  if (query !== location.search) history[replace ? "replaceState" : "pushState"](null, "", location.pathname + query);
  read();
}

/** A bare address opens the `first` view. */
export function followAddress(first) {
  for (const tab of tabs) tab.addEventListener("click", () => show(tab.dataset.view));
  addEventListener("popstate", read);
  if (location.search) read();
  else go({ view: first }, { replace: true });
}

function read() {
  const { view: asked, ...filter } = Object.fromEntries(new URLSearchParams(location.search));
  const [before, view] = [address.view, tabs.some((tab) => tab.dataset.view === asked) ? asked : "review"];
  Object.assign(address, { view, filter });
  for (const tab of tabs) {
    byId(tab.dataset.view).hidden = tab.dataset.view !== view;
    tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  }
  address.dispatchEvent(new Event("change"));
  if (view !== before) address.dispatchEvent(new Event(view));
}
