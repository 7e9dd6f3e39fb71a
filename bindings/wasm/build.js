// Writes the npm package to dist/, and packs it beside this file.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import YAML from "yaml";

process.chdir(import.meta.dirname);
const ROOT = "../..";
const COMPILED = `${ROOT}/target/wasm/wasm32-unknown-unknown/release/tablero_wasm.wasm`;
/** Functions that stay apart, and lie in order of name, are beside their like, and so compress better. */
const SHRINK = ["-Oz", "-Oz", "--one-caller-inline-max-function-size=30", "--reorder-functions-by-name"];
const STRIP = ["--strip-debug", "--strip-producers", "--strip-target-features"];

/** @param {string} program @param {string[]} flags */
function run(program, ...flags) {
  execFileSync(program, flags, { stdio: "inherit" });
}

/** @param {string} name @param {string} features @returns {[string, string]} Its name and its path in the package. */
function compile(name, features) {
  run("cargo", "build", "--release", "--locked", `--features=${features}`);
  run("node", "node_modules/binaryen/bin/wasm-opt", ...SHRINK, ...STRIP, COMPILED, "-o", `dist/assets/${name}`);
  return [name, `assets/${name}`];
}

/** @param {string} kind @param {string} folder @returns {[string, string][]} */
function copyEngineFiles(kind, folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith(".bin"));
  return files.map((file) => {
    copyFileSync(`${folder}/${file}`, `dist/assets/${kind}-${file}`);
    return [`${kind}/${basename(file, ".bin")}`, `assets/${kind}-${file}`];
  });
}

/** @param {[string, string][]} assets */
function writeAssetList(assets) {
  const entries = assets.map(([name, path]) => {
    const length = statSync(`dist/${path}`).size;
    return `  "${name}": { url: new URL("./${path}", import.meta.url), length: ${length} },\n`;
  });
  writeFileSync("dist/assets.js", `export const ASSETS = {\n${entries.join("")}};\n`);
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
writeAssetList([
  compile("games.wasm", ""),
  compile("files.wasm", "files"),
  ...copyEngineFiles("weights", `${ROOT}/src/draughts/search/weights`),
  ...copyEngineFiles("endgames", `${ROOT}/src/draughts/endgame`),
  ["openapi.json", "assets/openapi.json"],
  ["openapi.yaml", "assets/openapi.yaml"],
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
