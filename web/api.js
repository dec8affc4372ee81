// The service's public API. Paths are relative, so the page works under a subpath.

import { make } from "./dom.js";
import { askForToken, currentToken } from "./token.js";

export class Problem extends Error {
  /** @param {{detail: string, code?: string, parameter?: string}} problem */
  constructor({ detail, code, parameter }) {
    super(detail);
    this.code = code;
    this.parameter = parameter;
  }
}

/**
 * Axes stay legible: a query may hold colons and commas as they are.
 * @param {Pairs} pairs
 */
export function queryText(pairs) {
  return new URLSearchParams(pairs).toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * Asks for a token for as long as the service wants one.
 * @param {string} path
 * @param {RequestInit & {headers?: Pairs}} options
 * @returns {Promise<Response>}
 */
export async function call(path, options = {}) {
  const token = currentToken();
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { ...options, headers }).catch((error) => {
    throw error.name === "AbortError" ? error : new Problem({ detail: "The service does not answer." });
  });
  if (response.ok) return response;
  // A proxy's error need not be a problem detail.
  const problem = await response.json().catch(() => ({ detail: `The answer was HTTP ${response.status}.` }));
  if (problem.code !== "unauthorized") throw new Problem(problem);
  if (token === currentToken()) await askForToken(token ? problem.detail : "");
  return call(path, options);
}

/**
 * @param {string} path
 * @param {RequestInit & {headers?: Pairs}} [options]
 */
export const json = async (path, options) => (await call(path, options)).json();

/** @param {string} id */
export const jobPath = (id) => `jobs/${encodeURIComponent(id)}`;

/**
 * Where a view's result is. A grid is fetched with GET, which a read token allows too.
 * @param {View} view
 * @param {Pairs} options
 */
export function resultPath({ job, request }, options) {
  return job
    ? `${jobPath(job)}/result?${queryText(options)}`
    : `grid?${queryText({ ...request, ...options })}`;
}

/**
 * The job at each change. EventSource cannot send a token, so the stream is read here.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Job>}
 */
export async function* events(id, signal) {
  const response = await call(`${jobPath(id)}/events`, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read; (read = await reader?.read()) && !read.done;) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    // Only the newest matters to a reader that has fallen behind.
    const newest = lines.findLast((line) => line.startsWith("data:"));
    if (newest) yield JSON.parse(newest.slice("data:".length));
  }
}

/** @param {string} path */
export async function download(path) {
  const response = await call(path);
  const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name ?? "result" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
