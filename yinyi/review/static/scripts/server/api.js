// Calls to the server, and who makes them.

import { inBrowser, inTab, randomKey } from "../parts/storage.js";

const TIMEOUT = 30_000;

export const session = {
  database: null,
  name: null,
  reviewer: inTab.get("reviewer") ?? inBrowser.get("reviewer"),
  token: inBrowser.get("token"),
  // Never stored: a duplicated tab would inherit it, and with it the other's pairs.
  tab: randomKey(),
  /** Asks for the token, and resolves to whether one was given. */
  signIn: async () => false,
};

class CallError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the server found fault with the call itself, so that sending it again cannot help. */
  get refused() {
    return [400, 413].includes(this.status);
  }
}

/** A `token` that is given is only being tried. A `signal` that cancels the call takes the place of the time limit. */
export async function post(name, body = {}, options = {}) {
  const { patient = false, keepalive = false, token = session.token } = options;
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (session.database) headers["Yinyi-Database"] = session.database;
  const request = {
    method: "POST",
    headers,
    body: JSON.stringify({ reviewer: session.reviewer, ...body }),
    signal: options.signal ?? (patient ? null : AbortSignal.timeout(TIMEOUT)),
    keepalive,
  };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new CallError("The server does not answer. Is yinyi review still running?");
  });
  if (response.ok) return response;
  const mayRetry = response.status === 401 && !options.token;
  if (mayRetry && (token !== session.token || (await session.signIn()))) return post(name, body, options);
  const answer = await response.json().catch(() => ({}));
  throw new CallError(answer.error ?? `The server answered ${response.status}.`, response.status);
}

export const call = async (...request) => (await post(...request)).json();
