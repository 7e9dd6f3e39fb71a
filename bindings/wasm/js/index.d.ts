import type { components, paths } from "./openapi.js";

export type { components, paths };

/** Every request and reply by name, such as `Schemas["CheckersPosition"]`. */
export type Schemas = components["schemas"];

/** The paths that need no server. */
export type Path = Exclude<keyof paths, `/matches${string}` | `/service${string}` | "/metrics" | "/ready">;

type Operation<P extends Path> = paths[P] extends { post: object } ? paths[P]["post"] : paths[P]["get"];
type JsonOf<Message> = Message extends { content: { "application/json": infer Json } } ? Json : never;

/** A body that is sent as it is, such as a PDN file. */
export type RawBody = string | ArrayBuffer | ArrayBufferView | Blob;

/** The JSON that a path takes. */
export type Body<P extends Path> = Operation<P> extends { requestBody?: infer Sent } ? JsonOf<Sent> : never;

/** What it gives. `warning` says that the engine had to do without its endgame tables. */
export type Reply<P extends Path> = P extends `${string}.png`
  ? Uint8Array<ArrayBuffer>
  : P extends `${string}.svg`
    ? string
    : JsonOf<Operation<P> extends { responses: { 200: infer Success } } ? Success : never> &
        (P extends "/checkers/best" | "/checkers/review" ? { warning?: Schemas["Warning"] } : unknown);

export interface Options {
  /** Stops the request, and any search for it. The promise then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/**
 * Resolves to the server's reply, or rejects with a {@link TableroError} where the server's status is not 200.
 *
 *     const { move } = await call("/checkers/best", { moves: ["11-15"], level: 5 });
 */
export function call<P extends Path>(
  path: P | `${P}?${string}`,
  body?: Body<P> | RawBody,
  options?: Options | AbortSignal,
): Promise<Reply<P>>;

/** Answers as the server would, whatever the host in the address. Give it to a client in place of the global one. */
export function fetch(input: string | URL | Request, init?: RequestInit): Promise<Response>;

/**
 * Resolves once all four games work with the network off, with the English opponent. It also loads each part named:
 * a variant for its opponent and endgame tables, `"files"` for PDN and diagrams, `"puzzles"`, or `"all"`.
 */
export function preload(...parts: (Schemas["Variant"] | "files" | "puzzles" | "all")[]): Promise<void>;

export interface Configuration {
  /**
   * Where a copy of the package's `assets` folder is: an address in a browser, and a path or a `file:` URL in Node.
   * The default is beside the package's scripts, or wherever a bundler has put the files.
   */
  assets?: string | URL;
}

/** Call it before the first request. */
export function configure(configuration: Configuration): void;

/** A request that was refused. `message` is the reply's `error`. */
export class TableroError extends Error {
  constructor(status: number, reply: Schemas["Failure"]);
  status: number;
  code: Schemas["Failure"]["code"];
  field: string | null;
  reply: Schemas["Failure"];
}
