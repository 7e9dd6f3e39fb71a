import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const HOME = join(import.meta.dirname, "..");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A new project outside the checkout, with the packed package installed. */
export function install() {
  const project = mkdtempSync(join(tmpdir(), "tablero-user-"));
  process.on("exit", () => rmSync(project, { recursive: true }));
  const { version } = JSON.parse(readFileSync(join(HOME, "dist/package.json"), "utf8"));
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  writeFileSync(join(project, "entry.js"), 'export * from "tablero";');
  execFileSync("npm", ["install", "--offline", "--no-audit", join(HOME, `tablero-${version}.tgz`)], { cwd: project });
  return project;
}

/** @param {string} project */
export function importFrom(project) {
  return import(pathToFileURL(join(project, "entry.js")).href);
}

/** @param {import("node:http").RequestListener} [handler] */
async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `127.0.0.1:${port}` };
}

/**
 * Serves a folder as a plain web server would. `sent` gathers the bodies by path.
 * @param {string} folder
 * @param {Record<string, string>} [headers]
 */
export async function serveFolder(folder, headers = {}) {
  const sent = new Map();
  const { server, address } = await listen(async ({ url = "" }, response) => {
    const body = await readFile(join(folder, url)).catch(() => undefined);
    const type = TYPES[extname(url)] ?? "application/octet-stream";
    if (body) sent.set(url, body);
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-store", ...headers }).end(body);
  });
  function close() {
    server.closeAllConnections();
    server.close();
  }
  return { url: `http://${address}`, sent, close };
}

export async function freeAddress() {
  const { server, address } = await listen();
  await once(server.close(), "close");
  return address;
}

/** @param {import("node:child_process").ChildProcess} child @param {string} url */
export async function awaitServer(child, url) {
  while (child.exitCode === null && !(await fetch(url).catch(() => false))) await sleep(50);
}

/** The release build of the server. */
export async function startServer() {
  const address = await freeAddress();
  const data = mkdtempSync(join(tmpdir(), "tablero-data-"));
  const program = process.env.TABLERO ?? join(HOME, "../../target/release/tablero");
  const child = spawn(program, ["--listen", address, "--log-level", "warn"], { env: { XDG_DATA_HOME: data } });
  child.on("exit", () => rmSync(data, { recursive: true }));
  await awaitServer(child, `http://${address}/health`);
  return { url: `http://${address}`, close: () => child.kill() };
}

export function launchBrowser() {
  const found = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: found,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}
