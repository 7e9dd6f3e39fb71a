// The whole client. Its types come from openapi.yaml.

import { showExchange } from "./inspector.js";

/** @import { components, paths } from "../../api" */
/** @typedef {components["schemas"]} Schemas */

/**
 * @template {keyof paths} Path
 * @typedef {NonNullable<paths[Path]["post"] | paths[Path]["get"]>} Operation
 */
/**
 * @template {keyof paths} Path
 * @typedef {Operation<Path> extends { requestBody: { content: { "application/json": infer Body } } } ? Body
 *   : Operation<Path> extends { requestBody: { content: { "text/plain": string } } } ? File : undefined} Request
 */
/**
 * @template {keyof paths} Path
 * @typedef {Operation<Path> extends { responses: { 200: { content: { "application/json": infer Body } } } } ? Body
 *   : never} Reply
 */

/** The server that sent the page, unless a copy of the page names another in `<meta name="tablero-api">`. */
const BASE = new URL(document.querySelector("meta[name=tablero-api]")?.getAttribute("content") ?? ".", location.href);

/**
 * Posts `body`, or gets the path if there is none. A refusal is thrown with the server's own words.
 * @template {keyof paths} Path
 * @param {Path} path
 * @param {Request<Path>} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply<Path>>}
 */
export async function call(path, body, signal) {
  const url = new URL(path.slice(1), BASE).href;
  const sent = body instanceof File ? body : JSON.stringify(body);
  const response = await fetch(url, { method: sent ? "POST" : "GET", body: sent, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response || !reply) throw new Error(`The server at ${BASE.host} did not answer. Is it running?`);
  showExchange(url, sent, response.status, reply);
  if (!response.ok) throw new Error(/** @type {Schemas["Failure"]} */ (reply).error);
  return reply;
}
