/** @import { Answer, File, Platform, Question } from "./messages.js" */

import { ASSETS } from "./assets.js";
import { Pool, unlessAborted } from "./pool.js";

export const JSON_TYPE = "application/json";

const SEARCH_WORKERS = 4;
/** The modules that are loaded apart, with the paths of `file_operations` and `puzzle_operations` in `src/ops/mod.rs`. */
const MODULES = [
  { name: "files.wasm", routes: /^\/checkers\/(pdn\/|diagram\.)/ },
  { name: "puzzles.wasm", routes: /^\/(checkers\/puzzles?|robozzle\/(rate|generate))$/ },
];
/** What English checkers needs, and every other game. */
export const ESSENTIALS = ["games.wasm", "weights/english"];
const DOCUMENTS = new Map([
  ["/openapi.json", JSON_TYPE],
  ["/openapi.yaml", "application/yaml"],
]);

/** Stands in for the server: it loads files as they are needed, and has workers answer requests. */
export class Service {
  /** @type {Map<string, File>} */
  #files = new Map();
  /** @type {Map<string, Promise<File>>} */
  #loads = new Map();
  /** @type {string | URL | undefined} */
  #folder;
  #platform;
  /** This worker runs no jobs, so that a quick request never waits for a slow one. */
  #quick;
  #searches;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
    this.#quick = new Pool(platform, 1);
    this.#searches = new Pool(platform, SEARCH_WORKERS);
    this.#quick.warm();
    // This waits for the importing module to run, as it may name another folder.
    queueMicrotask(() => {
      // A failure is reported to the first request that needs the file.
      for (const name of ESSENTIALS) this.load(name).catch(() => {});
    });
  }

  /** Loads files from `folder` from now on. @param {string | URL | undefined} folder */
  setFolder(folder) {
    this.#folder = folder;
    // A request must not wait for a load from the earlier place, which may fail.
    this.#loads.clear();
  }

  /** @param {string} name @returns {Promise<File>} */
  async load(name) {
    const loaded = this.#files.get(name);
    if (loaded) return loaded;
    const load = this.#loads.get(name) ?? this.#read(name);
    this.#loads.set(name, load);
    try {
      return await load;
    } finally {
      if (this.#loads.get(name) === load) this.#loads.delete(name);
    }
  }

  /** @param {string} name */
  async #read(name) {
    try {
      const { length } = ASSETS[name];
      const bytes = await this.#platform.read(ASSETS[name].file, this.#folder);
      // A server of single-page apps answers any address with its page.
      if (bytes.length !== length) throw new Error(`it has ${bytes.length} bytes, not ${length}`);
      const file = name.endsWith(".wasm") ? await WebAssembly.compile(bytes) : bytes;
      this.#files.set(name, file);
      return file;
    } catch (cause) {
      throw new LoadError(name, cause);
    }
  }

  /**
   * It rejects only when `signal` aborts it.
   * @param {Question} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answer>}
   */
  async answer(request, signal) {
    try {
      return await this.#route(request, signal);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof LoadError) return failure(503, "file_unavailable", error.message);
      return failure(500, "internal", `Tablero failed on this request, which is a fault of its own (${error})`);
    }
  }

  /** @param {Question} request @param {AbortSignal} [signal] @returns {Promise<Answer>} */
  async #route(request, signal) {
    const documentType = DOCUMENTS.get(request.path);
    if (documentType && ["", "GET"].includes(request.method)) {
      const document = await unlessAborted(this.load(request.path.slice(1)), signal);
      return { status: 200, type: documentType, body: /** @type {Uint8Array} */ (document).slice() };
    }
    const module = MODULES.find(({ routes }) => routes.test(request.path))?.name ?? "games.wasm";
    await unlessAborted(Promise.all([module, ...ESSENTIALS].map((name) => this.load(name))), signal);
    // An idle search worker can both prepare the request and run its job.
    const maySearch = this.#searches.isIdle;
    const job = { request, module, unavailable: /** @type {string[]} */ ([]), maySearch, spentMs: 0 };
    /** @type {LoadError | undefined} */
    let lack;
    for (;;) {
      const outcome = await (job.maySearch ? this.#searches : this.#quick).run(job, this.#files, signal);
      switch (outcome.kind) {
        case "reply":
          this.#searches.warm();
          return lack ? withWarning(outcome, lack) : outcome;
        case "slow":
          job.maySearch = true;
          break;
        case "missing":
          job.spentMs += outcome.spentMs;
          try {
            await unlessAborted(this.load(outcome.name), signal);
          } catch (error) {
            // A game that has reached its ending should go on, and the engine plays well without its tables.
            if (!(error instanceof LoadError && outcome.name.startsWith("endgames/"))) throw error;
            job.unavailable.push(outcome.name);
            lack = error;
          }
          break;
        case "fault":
          throw new Error(outcome.cause);
      }
    }
  }
}

class LoadError extends Error {
  /** @param {string} name @param {unknown} cause */
  constructor(name, cause) {
    super(`${name} could not be loaded (${cause}); preload it while the network is on, or configure assets`, { cause });
  }
}

/** @param {number} status @param {unknown} reply @returns {Answer} */
function jsonAnswer(status, reply) {
  return { status, type: JSON_TYPE, body: new TextEncoder().encode(JSON.stringify(reply)) };
}

/** @param {number} status @param {string} code @param {string} error */
function failure(status, code, error) {
  return jsonAnswer(status, { play: "", play2d: "", error, code, field: null });
}

/** @param {Answer} answer @param {LoadError} lack */
function withWarning({ status, body }, lack) {
  const reply = JSON.parse(new TextDecoder().decode(body));
  return jsonAnswer(status, { ...reply, warning: { code: "file_unavailable", message: lack.message } });
}
