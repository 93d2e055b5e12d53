// Calls to the server, and who makes them.

import { inBrowser, inTab, randomKey } from "../parts/storage.js";

const TIMEOUT = 30_000;

export const session = {
  database: null,
  reviewer: inTab.get("reviewer") ?? inBrowser.get("reviewer"),
  token: inBrowser.get("token"),
  // Never stored: a duplicated tab would inherit it, and with it the other's pairs.
  tab: randomKey(),
  /** Asks for the token, and resolves to whether one was given. */
  signIn: async () => false,
};

export class CallError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the server found fault with the call itself, so that sending it again cannot help. */
  get refused() {
    return this.status === 400;
  }
}

export async function post(name, body = {}, { patient = false, keepalive = false } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (session.token) headers.Authorization = `Bearer ${session.token}`;
  if (session.database) headers["Yinyi-Database"] = session.database;
  const request = {
    method: "POST",
    headers,
    body: JSON.stringify({ reviewer: session.reviewer, ...body }),
    signal: patient ? null : AbortSignal.timeout(TIMEOUT),
    keepalive,
  };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new CallError("The server does not answer. Is yinyi review still running?");
  });
  if (response.ok) return response;
  if (response.status === 401 && (await session.signIn())) return post(name, body, { patient });
  const answer = await response.json().catch(() => ({}));
  throw new CallError(answer.error ?? `The server answered ${response.status}.`, response.status);
}

export const call = async (...request) => (await post(...request)).json();
