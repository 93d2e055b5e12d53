// Modal forms.

import { button, el, fill, optionsOf } from "./dom.js";
import { composing, keyName, leftForm } from "./keys.js";

/**
 * Resolves to the form's values, with `choice` naming the button used, or to null if it was dismissed.
 * Enter presses the first button.
 *
 * `prepare` runs before the buttons work, and `check` after one is pressed. Either may throw, to keep the form open with
 * the error's message. `check` is given a signal that says when the form is dismissed.
 */
export function ask({ title, hint, fields = [], body, buttons = { ok: "Save" }, prepare, check, size = "small" }) {
  return new Promise((resolve) => {
    const problem = el("p.problem", { role: "alert" });
    const closing = new AbortController();
    const submits = Object.entries(buttons).map(([value, label], place) =>
      el(place ? "button" : "button.primary", { value }, label),
    );
    const dismiss = button("", () => close(null), submits.length ? "Cancel" : "Close");
    const parts = [el("h2", title), hint && el("p.hint", hint), el("div.fields", fields.map(field)), body, problem];
    const form = el("form", { autocomplete: "off", onsubmit }, parts, el("footer", submits, dismiss));
    const dialog = el(`dialog.${size}`, { "aria-label": title, onkeydown, onclose: () => close(null) }, form);

    function close(answer) {
      if (closing.signal.aborted) return;
      closing.abort();
      leftForm();
      dialog.close();
      dialog.remove();
      resolve(answer);
    }

    async function onsubmit(event) {
      event.preventDefault();
      const answer = { ...Object.fromEntries(new FormData(form)), choice: (event.submitter ?? submits[0]).value };
      if (!check || (await attempt(() => check(answer, closing.signal)))) close(answer);
      else enable(true);
    }

    const enable = (enabled) => submits.forEach((each) => (each.disabled = !enabled));

    async function attempt(work) {
      enable(false);
      fill(problem);
      try {
        await work();
        return true;
      } catch (error) {
        fill(problem, error.message);
        return false;
      }
    }

    function onkeydown(event) {
      const name = keyName(event);
      // Enter and Escape belong to the input method while it composes.
      if (composing(event) && ["Enter", "Escape"].includes(name)) event.preventDefault();
      else if (name === "Enter" && event.target.matches("textarea, select")) {
        event.preventDefault();
        submits[0].click();
      } else if (event.target.matches("footer button")) {
        const neighbours = { ArrowLeft: event.target.previousSibling, ArrowRight: event.target.nextSibling };
        neighbours[name]?.focus();
      }
    }

    document.body.append(dialog);
    dialog.showModal();
    const first = form.querySelector("[autofocus]") ?? form.querySelector("input, textarea, select") ?? dismiss;
    first.focus({ preventScroll: true });
    if (first.matches("textarea, [type=text]")) first.setSelectionRange(first.value.length, first.value.length);
    if (prepare) attempt(() => prepare(form)).then(enable);
  });
}

function field({ label, value, options, lines, wide = true, ...attributes }) {
  let input;
  if (options) input = el("select", attributes, optionsOf(options));
  else if (lines) input = el("textarea", { rows: lines, ...attributes });
  else input = el("input", { type: "text", spellcheck: "false", ...attributes });
  if (value && (!options || value in options)) input.value = value;
  if (attributes.type === "checkbox") return el("label.wide.check", input, label);
  return el(wide ? "label.wide" : "label", label, input);
}
