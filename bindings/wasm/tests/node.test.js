import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import createClient from "openapi-fetch";
import { HOME, importFrom, install } from "./setup.js";

globalThis.fetch = () => assert.fail("the package used the network");
const project = install();
const { call, fetch, preload, TableroError } = await importFrom(project);
const ENDING = { fen: "B:WK32:BK1,K4" };

function runProgram(source, env) {
  const options = { cwd: project, encoding: "utf8", env };
  return execFileSync(process.execPath, ["--input-type=module", "--eval", source], options);
}

test("a file that cannot be loaded is named, and is tried again", async () => {
  const assets = join(project, "node_modules/tablero/assets");
  const names = ["weights-thai.bin", "endgames-english.bin"];
  await preload();
  for (const name of names) renameSync(join(assets, name), join(project, name));
  writeFileSync(join(assets, names[0]), "<!doctype html>");
  await assert.rejects(call("/checkers/best", { variant: "thai" }), { status: 503, code: "file_unavailable" });
  await assert.rejects(preload("english"), /endgames\/english could not be loaded/);
  const without = await call("/checkers/best", { ...ENDING, level: 9 });
  assert.deepEqual([without.move !== "", without.warning.code], [true, "file_unavailable"]);

  for (const name of names) renameSync(join(project, name), join(assets, name));
  assert.notEqual((await call("/checkers/best", { variant: "thai", level: 3 })).move, "");
  const known = await call("/checkers/best", ENDING);
  assert.deepEqual([known.outcome, known.warning], ["win", undefined]);
});

test("the puzzles are loaded only when they are used", async () => {
  const [own, away] = [join(project, "node_modules/tablero/assets/puzzles.wasm"), join(project, "puzzles.wasm")];
  renameSync(own, away);
  await preload("portuguese");
  assert.equal((await call("/checkers/review", { moves: ["11-15"], time_ms: 10 })).plies.length, 1);
  await assert.rejects(call("/checkers/puzzle", {}), { code: "file_unavailable" });
  renameSync(away, own);
  await preload("puzzles");
  assert.equal((await call("/checkers/puzzle", { difficulty: 1, seed: 1 })).puzzle.difficulty, 1);
});

test("call takes JSON, text and bytes, and gives JSON and pictures", async () => {
  assert.equal((await call("/checkers/variants")).variants.length, 16);
  assert.match(await call("/checkers/diagram.svg?variant=turkish"), /<svg/);
  assert.deepEqual([...(await call("/checkers/diagram.png")).slice(1, 4)], [...Buffer.from("PNG")]);
  const file = Buffer.from('[White "José"] 1. 11-15 *', "latin1");
  for (const body of [file, gzipSync(file), new Blob([file]), file.toString("latin1")]) {
    assert.equal((await call("/checkers/pdn/import", body)).games[0].tags.White, "José");
  }
});

test("a refusal rejects with the server's status, code and field", async () => {
  await assert.rejects(call("/party/roll", { dice: [3, 7] }), { status: 400, code: "invalid_value", field: "dice[1]" });
  await assert.rejects(call("/nowhere"), (error) => error instanceof TableroError && error.status === 404);
  await assert.rejects(call("/matches", { game: "checkers" }), { status: 501, code: "needs_server" });
  await assert.rejects(call("/matches/abc/events"), { code: "needs_server" });
  await assert.rejects(preload("chess"), RangeError);
});

test("a generated client goes offline by its fetch option", async () => {
  const client = createClient({ baseUrl: "https://tablero.example", fetch });
  const { data } = await client.POST("/checkers/play", { body: { moves: ["11-15"] } });
  const { error, response } = await client.POST("/checkers/play", { body: { moves: ["11-18"] } });
  assert.deepEqual([data.player, error.code, response.status], ["w", "illegal_move", 400]);
});

test("a seed that is left out differs from one start to the next", () => {
  const source =
    'import { call } from "tablero"; console.log((await call("/train/new", {rows: 4, cols: 4})).start_seed)';
  // This also shows that a program ends by itself.
  assert.notEqual(runProgram(source), runProgram(source));
});

test("a worker that throws while it is idle is replaced, and the program goes on", () => {
  const saboteur = join(project, "saboteur.cjs");
  writeFileSync(
    saboteur,
    `if (!require("node:worker_threads").isMainThread) {
      new BroadcastChannel("throw").unref().onmessage = () => { throw new Error("thrown while idle"); };
    }`,
  );
  const source = `
    import { call } from "tablero";
    const exits = [];
    process.on("worker", (worker) => exits.push(new Promise((resolve) => worker.on("exit", resolve))));
    await call("/health");
    await call("/checkers/best", { level: 1 });
    const channel = new BroadcastChannel("throw");
    channel.postMessage("now");
    console.log(await Promise.all(exits));
    channel.close();
    console.log((await call("/checkers/best", { fen: "B:W15:B11" })).move);`;
  assert.match(runProgram(source, { NODE_OPTIONS: `--require "${saboteur}"` }), /^\[ 1(, 1)* \]\n11x18\n$/);
});

test("the files can be read from another folder", (context) => {
  const [own, other] = [join(project, "node_modules/tablero/assets"), join(project, "elsewhere")];
  renameSync(own, other);
  context.after(() => renameSync(other, own));
  const source = `
    const { call, configure } = await import("tablero");
    console.log(await call("/health").catch((error) => error.code));
    configure({ assets: "elsewhere" });
    console.log((await call("/health")).status);`;
  assert.equal(runProgram(source), "file_unavailable\nok\n");
});

test("searches can be aborted, at work or in the queue, and hold up no quick request", async () => {
  const controller = new AbortController();
  const searches = Array.from({ length: 6 }, (_, index) =>
    index % 2
      ? call("/checkers/best", { time_ms: 10_000 }, controller)
      : fetch("/checkers/best", { method: "POST", body: '{"time_ms": 10000}', signal: controller.signal }),
  );
  const ends = Promise.allSettled(searches);
  assert.equal((await call("/checkers/play", {})).legal.length, 7);
  controller.abort();
  assert.deepEqual(new Set((await ends).map(({ reason }) => reason?.name)), new Set(["AbortError"]));
  await assert.rejects(call("/health", undefined, controller.signal), { name: "AbortError" });
  const later = Array.from({ length: 6 }, () => call("/checkers/best", { level: 7, seed: 1 }));
  assert.equal(new Set((await Promise.all(later)).map(({ move }) => move)).size, 1);
});

test("the types check a user's program", () => {
  copyFileSync(join(HOME, "tests/usage.ts"), join(project, "usage.ts"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023", "usage.ts"];
  assert.equal(execFileSync(join(HOME, "node_modules/.bin/tsc"), flags, { cwd: project, encoding: "utf8" }), "");
});
