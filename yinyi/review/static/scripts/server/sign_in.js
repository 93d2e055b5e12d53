// The token, and the reviewer's name.

import { call, session } from "./api.js";
import { ask } from "../parts/dialog.js";
import { inBrowser, inTab } from "../parts/storage.js";

let asking = null;

/** Resolves to the server's greeting, once the reviewer has a name. */
export async function signIn() {
  takeTokenFromAddress();
  addEventListener("hashchange", takeTokenFromAddress);
  session.signIn = () => (asking ??= askToken().finally(() => (asking = null)));
  const greeting = await call("hello");
  session.database = greeting.database;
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

async function askToken() {
  const answer = await ask({
    title: "This server needs its token",
    hint: "Paste the address that yinyi review printed when it started, or the token alone.",
    fields: [{ name: "token", label: "Token", type: "password", required: true, pattern: "\\s*[!-~]+\\s*" }],
  });
  if (answer) keepToken(tokenIn(answer.token.trim().split("#").at(-1)) ?? answer.token.trim());
  return Boolean(answer);
}

function takeTokenFromAddress() {
  const token = tokenIn(location.hash.slice(1));
  if (!token) return;
  keepToken(token);
  history.replaceState(null, "", location.pathname + location.search);
}

const tokenIn = (fragment) => new URLSearchParams(fragment).get("token");

function keepToken(token) {
  session.token = token;
  inBrowser.set("token", token);
}
