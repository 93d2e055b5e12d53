// The token, and the reviewer's name. A token is kept only once the server has taken it.

import { ask } from "../parts/dialog.js";
import { warn } from "../parts/notices.js";
import { inBrowser, inTab } from "../parts/storage.js";
import { call, session } from "./api.js";
import { outbox, settled } from "./outbox.js";

const WRONG = "That is not this server's token.";

let asking = null;

/** Resolves to the server's greeting, once the reviewer has a name. */
export async function signIn() {
  addEventListener("hashchange", takeTokenFromAddress);
  addEventListener("storage", ({ key, newValue }) => key === "token" && newValue === null && leave());
  session.signIn = () => (asking ??= askToken().finally(() => (asking = null)));
  await takeTokenFromAddress();
  const greeting = await call("hello");
  Object.assign(session, { database: greeting.database, name: greeting.name });
  session.reviewer ??= greeting.reviewer;
  while (!session.reviewer) await askName();
  return greeting;
}

export async function askName() {
  const answer = await ask({
    title: "Who is reviewing?",
    hint: "The name is saved with each verdict.",
    fields: [{ name: "name", label: "Your name", value: session.reviewer, required: true, maxlength: 100 }],
  });
  if (!answer?.name.trim()) return;
  session.reviewer = answer.name.trim();
  for (const storage of [inTab, inBrowser]) storage.set("reviewer", session.reviewer);
}

/** Every tab of this browser forgets the token, the name and its text. */
export async function signOut() {
  await settled();
  if (outbox.waiting.length) return warn("Some changes are not saved yet. Sign out when they are.");
  for (const key of ["reviewer", "token"]) inBrowser.remove(key);
  leave();
}

function leave() {
  for (const key of inTab.keys()) inTab.remove(key);
  location.reload();
}

async function askToken() {
  const given = ({ token }) => tokenIn(token.trim().split("#").at(-1)) ?? token.trim();
  const answer = await ask({
    title: "This server needs its token",
    hint: [
      session.token && "The one that this browser has is wrong or out of date. ",
      "Paste the address that yinyi review printed when it started, or the token alone.",
    ],
    fields: [{ name: "token", label: "Token", type: "password", required: true }],
    buttons: { ok: "Sign in" },
    check: (answer) => keepToken(given(answer)),
  });
  return Boolean(answer);
}

async function takeTokenFromAddress() {
  const token = tokenIn(location.hash.slice(1));
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  await keepToken(token).catch((error) => {
    if (error.message === WRONG) warn("The token in this link is wrong or out of date.");
    session.token ??= token;
  });
}

const tokenIn = (fragment) => new URLSearchParams(fragment).get("token");

async function keepToken(token) {
  if (!/^[!-~]+$/.test(token)) throw new Error(WRONG);
  await call("hello", {}, { token }).catch((error) => Promise.reject(error.status === 401 ? new Error(WRONG) : error));
  session.token = token;
  inBrowser.set("token", token);
}
