/** @import { Answer, Platform } from "./messages.js" */
/** @import * as Api from "./index.js" */

import { ASSETS } from "./assets.js";
import { ESSENTIALS, JSON_TYPE, Service } from "./service.js";

/** Only the path and query of an address are read, but `URL` needs a whole one. */
const BASE = "http://tablero.invalid";

export class TableroError extends Error {
  name = "TableroError";

  /** @param {number} status @param {Api.Schemas["Failure"]} reply */
  constructor(status, reply) {
    super(reply.error);
    this.status = status;
    this.code = reply.code;
    this.field = reply.field;
    this.reply = reply;
  }
}

/**
 * The package's functions, which `index.d.ts` describes.
 * @param {Platform} platform
 * @returns {Pick<typeof Api, "call" | "configure" | "fetch" | "preload">}
 */
export function connect(platform) {
  const service = new Service(platform);

  /** @param {string} path @param {unknown} [body] @param {Api.Options | AbortSignal} [options] */
  async function call(path, body, options) {
    const signal = options instanceof AbortSignal ? options : options?.signal;
    const request = { method: "", ...locate(path), coding: "", body: await bytesOf(body) };
    const answer = await service.answer(request, signal);
    const reply = read(answer);
    if (answer.status !== 200) throw new TableroError(answer.status, reply);
    return reply;
  }

  /** @type {typeof Api.fetch} */
  async function fetch(input, init) {
    const sent = new Request(input instanceof Request ? input : new URL(input, BASE), init);
    const isHead = sent.method === "HEAD";
    const request = {
      method: isHead ? "GET" : sent.method,
      ...locate(sent.url),
      coding: sent.headers.get("Content-Encoding") ?? "",
      body: new Uint8Array(await sent.arrayBuffer()),
    };
    // The caller's own signal is used where there is one, as Node drops the link to it along with a Request.
    const { status, type, body } = await service.answer(request, init?.signal ?? sent.signal);
    const headers = new Headers({ "Content-Type": type });
    if (status === 503) headers.set("Retry-After", "1");
    return Object.defineProperty(new Response(isHead ? null : body, { status, headers }), "url", { value: sent.url });
  }

  /** @type {typeof Api.preload} */
  async function preload(...parts) {
    await Promise.all([...ESSENTIALS, ...parts.flatMap(filesOf)].map((name) => service.load(name)));
    await call("/health");
  }

  /** @type {typeof Api.configure} */
  function configure({ assets }) {
    service.setFolder(assets);
  }

  return { call, configure, fetch, preload };
}

/** @param {string} part */
function filesOf(part) {
  const trainedAs = part === "portuguese" ? "spanish" : part;
  const wanted = [`weights/${trainedAs}`, `endgames/${part}`, `${part}.wasm`];
  const names = Object.keys(ASSETS).filter((name) => part === "all" || wanted.includes(name));
  if (names.length === 0) throw new RangeError(`cannot preload ${part}; name a variant, "files", "puzzles" or "all"`);
  return names;
}

/** @param {string} address */
function locate(address) {
  const { pathname, search } = new URL(address, BASE);
  return { path: pathname, query: search.slice(1) };
}

/** @param {unknown} body */
async function bytesOf(body) {
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice();
  if (body instanceof ArrayBuffer) return new Uint8Array(body).slice();
  if (body instanceof Blob) return new Uint8Array(await body.arrayBuffer());
  return new TextEncoder().encode(typeof body === "string" ? body : JSON.stringify(body ?? {}));
}

/** @param {Answer} answer */
function read({ type, body }) {
  if (type === "image/png") return body;
  const text = new TextDecoder().decode(body);
  return type === JSON_TYPE ? JSON.parse(text) : text;
}
