// Writes the npm package to dist/, and packs it beside this file.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";
import YAML from "yaml";

process.chdir(import.meta.dirname);
const ROOT = "../..";
const COMPILED = `${ROOT}/target/wasm/wasm32-unknown-unknown/release/tablero_wasm.wasm`;
/** Similar functions compress better side by side, so they are sorted by name and seldom inlined. */
const SHRINK = ["-Oz", "-Oz", "--one-caller-inline-max-function-size=30", "--reorder-functions-by-name"];
const STRIP = ["--strip-debug", "--strip-producers", "--strip-target-features"];

/** @param {string} program @param {string[]} flags */
function run(program, ...flags) {
  execFileSync(program, flags, { stdio: "inherit" });
}

/** @param {string} file @param {string} features @returns {[string, string]} Its name, and its file in assets/. */
function compile(file, features) {
  run("cargo", "build", "--release", "--locked", `--features=${features}`);
  run("node", "node_modules/binaryen/bin/wasm-opt", ...SHRINK, ...STRIP, COMPILED, "-o", `dist/assets/${file}`);
  return [file, file];
}

/** @param {string} kind @param {string} folder @returns {[string, string][]} */
function copyEngineFiles(kind, folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith(".bin"));
  return files.map((file) => {
    copyFileSync(`${folder}/${file}`, `dist/assets/${kind}-${file}`);
    return [`${kind}/${basename(file, ".bin")}`, `${kind}-${file}`];
  });
}

/** @param {[string, string][]} assets */
function writeAssetLists(assets) {
  const sizes = assets.map(([name, file]) => [name, { file, length: statSync(`dist/assets/${file}`).size }]);
  writeFileSync("dist/assets.js", `export const ASSETS = ${JSON.stringify(Object.fromEntries(sizes))};\n`);
  const urls = assets.map(([, file]) => `  "${file}": new URL("./assets/${file}", import.meta.url),\n`);
  writeFileSync("dist/asset-urls.js", `export const ASSET_URLS = {\n${urls.join("")}};\n`);
}

/** Each bundler treats a worker's file in its own way, but all leave a string alone. */
function writeWorkerAsText() {
  const compilerOptions = { target: ts.ScriptTarget.ESNext, removeComments: true, alwaysStrict: true };
  const source = ts.transpile(readFileSync("js/worker.js", "utf8"), compilerOptions);
  writeFileSync("dist/worker-source.js", `export const WORKER_SOURCE = ${JSON.stringify(source)};\n`);
  rmSync("dist/worker.js");
}

const yaml = readFileSync(`${ROOT}/openapi.yaml`, "utf8");
const document = YAML.parse(yaml);
// The sources import these types too.
writeFileSync("js/openapi.d.ts", astToString(await openapiTS(yaml, { defaultNonNullable: false })));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/assets", { recursive: true });
cpSync("js", "dist", { recursive: true });
writeFileSync("dist/assets/openapi.yaml", yaml);
writeFileSync("dist/assets/openapi.json", JSON.stringify(document));
writeWorkerAsText();
writeAssetLists([
  compile("games.wasm", ""),
  compile("files.wasm", "files"),
  compile("puzzles.wasm", "puzzles"),
  ...copyEngineFiles("weights", `${ROOT}/src/draughts/search/weights`),
  ...copyEngineFiles("endgames", `${ROOT}/src/draughts/endgame`),
  ["openapi.json", "openapi.json"],
  ["openapi.yaml", "openapi.yaml"],
]);

copyFileSync(`${ROOT}/LICENSE`, "dist/LICENSE");
copyFileSync("README.md", "dist/README.md");
const manifest = {
  name: "tablero",
  version: document.info.version,
  description: "The rules and opponents of draughts, the magic train, RoboZZle and Datos Party, offline",
  keywords: ["checkers", "draughts", "robozzle", "snake", "webassembly"],
  license: document.info.license.identifier,
  type: "module",
  types: "./index.d.ts",
  exports: { ".": { types: "./index.d.ts", node: "./node.js", default: "./index.js" } },
  engines: { node: ">=20" },
};
writeFileSync("dist/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
run(process.execPath, process.env.npm_execpath ?? "npm", "pack", "./dist", "--loglevel=warn");
