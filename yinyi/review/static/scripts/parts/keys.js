// Naming keys, whatever the keyboard's layout and input method.
//
// With a Chinese input method on, a browser may report the A key as "Process", "ㄇ" or "ａ". The key's place on the
// keyboard then names it. A key that does give a Latin letter goes by that, so Dvorak and AZERTY work too.

const PLACES = { Slash: "/", NumpadEnter: "Enter" };
const SLIP = 700;

let formLeftAt = -Infinity;

/** An Enter that follows within a moment was meant for the form, and must not accept the pair behind it. */
export const leftForm = () => (formLeftAt = performance.now());

export function keyName(event) {
  const place = PLACES[event.code] ?? event.code.replace(/^(Key|Digit)/, "");
  const understood = /^([ -~]|Arrow\w+|Enter|Escape|Backspace)$/.test(event.key);
  let name = understood ? event.key : place;
  if (name.length === 1) name = name.toLowerCase();
  if (name === "/" && event.shiftKey && !understood) name = "?";
  if (event.ctrlKey || event.metaKey) return `Ctrl+${event.shiftKey ? "Shift+" : ""}${name}`;
  // Shift is part of typing a sign or, on some layouts, a digit.
  return event.shiftKey && /^[A-Za-z]/.test(name) ? `Shift+${name}` : name;
}

/** Whether the input method is using this key. Safari ends the composition first, and leaves only the key code. */
export const composing = (event) => event.isComposing || event.keyCode === 229;

export function listenForKeys(commands) {
  addEventListener("keydown", (event) => {
    const inForm = event.target.closest("input, select, textarea") || document.querySelector("dialog");
    if (event.altKey || event.defaultPrevented || inForm) return;
    const name = keyName(event);
    if (name === "Enter" && (event.target.closest("a, button, summary") || event.timeStamp - formLeftAt < SLIP)) return;
    const command = commands.find((each) => each.keys.includes(name) && each.available());
    if (!command) return;
    event.preventDefault();
    // A key that is held down a moment too long must not judge the pairs that follow.
    if (!event.repeat || command.repeats) command.run(name);
  });
}

/** Calls `changed` as a field is typed in, but not with the half-made text of an input method. */
export function whenTyped(field, changed, delay = 120) {
  let timer;
  const soon = (event) => {
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(changed, delay);
  };
  field.addEventListener("input", soon);
  field.addEventListener("compositionend", soon);
}
