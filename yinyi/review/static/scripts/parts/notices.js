// Passing notices.

import { byId, fill } from "./dom.js";

const SHOWN_FOR = 4000;
let timer;

/** A notice with a button stays longer. */
export function notify(content, { warning = false } = {}) {
  const notice = fill(byId("notice"), content);
  notice.classList.toggle("warning", warning);
  clearTimeout(timer);
  timer = setTimeout(() => fill(notice), warning || notice.children.length ? 3 * SHOWN_FOR : SHOWN_FOR);
}

export const warn = (content) => notify(content, { warning: true });
