// Switching between the review, the overview and the history.

import { byId } from "../parts/dom.js";

/** Announces the name of a view when it is shown. */
export const views = new EventTarget();

const tabs = [...document.querySelectorAll("[data-view]")];

export const showing = (name) => !byId(name).hidden;

export function show(name) {
  for (const tab of tabs) {
    byId(tab.dataset.view).hidden = tab.dataset.view !== name;
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  }
  views.dispatchEvent(new Event(name));
}

for (const tab of tabs) tab.addEventListener("click", () => show(tab.dataset.view));
