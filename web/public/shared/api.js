// The whole client. Its types come from openapi.yaml.

import { showExchange } from "./inspector.js";

/** @import { components, paths } from "../../api" */
/**
 * A reply with the exact union in each place where the document has one object of optional fields, and
 * with the type of a program's functions, which it leaves open.
 * @template T
 * @typedef {{ [Key in keyof T]: Key extends "pending" ? components["schemas"]["KnownPending"]
 *   : Key extends "events" ? Exact<components["schemas"]["KnownEvent"]>[]
 *   : Key extends "program" ? number[][][] | Extract<T[Key], null>
 *   : Key extends "secret" ? components["schemas"]["KnownSecret"] | null : Exact<T[Key]> }} Exact
 */
/** @typedef {Exact<components["schemas"]>} Schemas */

/**
 * @template {keyof paths} Path
 * @typedef {NonNullable<paths[Path]["post"] | paths[Path]["get"]>} Operation
 */
/**
 * @template {keyof paths} Path
 * @typedef {Operation<Path> extends { requestBody: { content: { "application/octet-stream": string } } } ? File
 *   : Operation<Path> extends { requestBody: { content: { "application/json": infer Body } } } ? Body : undefined} Request
 */
/**
 * @template {keyof paths} Path
 * @typedef {Operation<Path> extends { responses: { 200: { content: { "application/json": infer Body } } } }
 *   ? Exact<Body> : never} Reply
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
