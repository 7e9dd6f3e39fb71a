/** A compiled module, or the bytes of any other file. */
export type File = WebAssembly.Module | Uint8Array;

/** The inputs that `rust/lib.rs` asks for by name. An empty `method` is the one that the path takes. */
export interface Question {
  method: string;
  path: string;
  query: string;
  coding: string;
  body: Uint8Array;
}

export interface Answer {
  status: number;
  type: string;
  body: Uint8Array<ArrayBuffer>;
}

/** What a worker is sent. */
export interface Job {
  request: Question;
  module: string;
  /** Those that this worker has not been sent before. */
  files: [string, File][];
  /** Files that could not be loaded, which the search is to do without. */
  unavailable: string[];
  maySearch: boolean;
  /** What earlier attempts have used of `time_ms`. */
  spentMs: number;
}

/** What it sends back. */
export type Outcome =
  | ({ kind: "reply" } & Answer)
  | { kind: "slow" }
  | { kind: "missing"; name: string; spentMs: number }
  | { kind: "fault"; cause: string };

/** A worker, as a browser and Node both offer it. */
export interface Thread {
  /** It is given one job at a time. */
  run(job: Job): Promise<Outcome>;
  terminate(): void;
}

/** What differs between a browser and Node. */
export interface Platform {
  /** Reads one of the package's files, from `folder` if the user has named one. */
  read(file: string, folder: string | URL | undefined): Promise<Uint8Array<ArrayBuffer>>;
  /** `onFault` is called if the worker fails, whether it is at work or idle. */
  spawn(onFault: () => void): Promise<Thread>;
}
