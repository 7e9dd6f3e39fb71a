// Sends generated requests to the package and to the server, which must give the same bytes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { importFrom, install, startServer } from "./setup.js";

const offline = await importFrom(install());
const server = await startServer();
after(server.close);

let state = Number(process.env.SEED ?? 1);
function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}
const pick = (items) => items[below(items.length)];
const anySeed = () => below(2 ** 26) * 2 ** 27 + below(2 ** 27);

async function send(fetcher, path, init) {
  const response = await fetcher(server.url + path, init);
  const body = Buffer.from(await response.arrayBuffer());
  return { status: response.status, type: response.headers.get("Content-Type"), body: body.toString("latin1") };
}

async function both(path, body, init = {}) {
  const isRaw = typeof body === "string" || body instanceof Uint8Array;
  const request = { method: body === undefined ? "GET" : "POST", body: isRaw ? body : JSON.stringify(body), ...init };
  const [ours, theirs] = await Promise.all([send(offline.fetch, path, request), send(fetch, path, request)]);
  return { ours, theirs, label: `${path} ${String(request.body).slice(0, 500)}` };
}

async function same(path, body, init) {
  const { ours, theirs, label } = await both(path, body, init);
  assert.deepEqual({ label, ...ours }, { label, ...theirs });
  return ours.type === "application/json" && ours.body ? JSON.parse(Buffer.from(ours.body, "latin1")) : undefined;
}

test("games of every variant, with their files and pictures", async () => {
  for (const { id: variant } of (await same("/checkers/variants")).variants) {
    const moves = [];
    let position = await same("/checkers/play", { variant });
    while (position.status === "playing" && moves.length < 120) {
      const lines = pick([undefined, undefined, 3]);
      const reply = await same("/checkers/best", { variant, moves, level: 1 + below(9), seed: anySeed(), lines });
      moves.push(reply.move);
      position = reply.position;
    }
    await same("/checkers/best", { variant, moves: moves.slice(0, 9), level: 10, seed: anySeed() });
    await same("/checkers/play", { variant, moves, trace: true });
    const { pdn } = await same("/checkers/pdn/export", { games: [{ variant, moves, tags: { White: "Иван" } }] });
    assert.deepEqual((await same("/checkers/pdn/import", pdn)).games[0].moves, moves);
    for (const type of ["svg", "png"]) {
      await same(`/checkers/diagram.${type}?${new URLSearchParams({ variant, fen: position.fen })}`);
    }
  }
});

test("puzzles and reviews", async () => {
  for (const variant of ["english", "international", "portuguese"]) {
    const { puzzle } = await same("/checkers/puzzle", { variant, seed: anySeed() });
    const game = { variant, fen: puzzle.fen, moves: puzzle.solution, tags: { White: "Ana" } };
    await same("/checkers/puzzles", { game });
    await same("/checkers/review", { game });
  }
});

test("trains with the autopilot", async () => {
  for (let games = 0; games < 12; games++) {
    let game = await same("/train/new", { rows: 2 + below(8), cols: 2 + below(8), seed: anySeed() });
    for (let turns = 0; turns < 80; turns++) {
      const { board, train, seed } = game;
      const { mov } = await same("/train/best", { board, train });
      if (!mov) break;
      game = await same("/train", { board, train, seed, mov: below(5) ? mov : pick([..."UDLR"]) });
    }
  }
});

test("RoboZZle programs", async () => {
  for (const { id: level_id, fn } of (await same("/robozzle/levels")).levels) {
    const slots = (count) => Array.from({ length: count }, () => pick([..."__rgb"]) + pick([..."FFLR12"])).join("");
    const programs = Array.from({ length: 10 }, () => ({ name: "a", program_text: fn.map(slots).join("|") }));
    for (const { program_text } of programs) await same("/robozzle/run", { level_id, program_text, trace: true });
    await same("/robozzle/grade", { level_id, programs });
  }
  await same("/robozzle/solve", { level_id: 3 });
  await same("/robozzle/hint", { level_id: 3, program_text: "_F___1" });
  const { level } = await same("/robozzle/generate", { seed: anySeed() });
  await same("/robozzle/rate", { level });
});

test("whole parties", async () => {
  for (const players of [
    ["a", "b"],
    ["Ana", "José", "花子", "d"],
  ]) {
    let reply = await same("/party/new", { players, rounds: 12, seed: anySeed() });
    while (reply.game.pending.type !== "over") {
      reply = await same("/party/auto", { state: reply.state, seats: [reply.game.pending.player] });
      await same("/party/view", { state: reply.state });
    }
  }
});

test("bodies and methods that no operation sees", async () => {
  const json = '{"from": 0, "seed": 1}';
  const utf16 = Buffer.from(`\ufeff${json}`, "utf16le");
  const bodies = [
    gzipSync(json),
    gzipSync(" ".repeat(2 ** 21)),
    utf16,
    utf16.subarray(0, -1),
    `${json}]`,
    "[".repeat(5000),
  ];
  for (const body of bodies) await same("/party/roll", body);
  await same("/party/roll", json, { headers: { "Content-Encoding": "br" } });
  for (const method of ["GET", "PUT", "HEAD"]) await same("/move", undefined, { method });
  await same("/health", undefined, { method: "HEAD" });
  await same("/health", {});
  await same("/move/", {});
  await assert.rejects(offline.call("/move", " ".repeat(2 ** 20 + 1)), { status: 413 });
  await assert.rejects(offline.call("/move", gzipSync(json).subarray(0, 20)), { code: "incomplete_body" });
});

const ODD_VALUES = [null, true, "", "x", "٣", [], [[]], {}, -1, 0, 1, 2, 0.5, 255, 256, 65_536, 1e30];
/** These would be cut short by a `usize` of 32 bits. */
const LARGE_NUMBERS = [2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, -(2 ** 31), 2 ** 53, "4294967297"];

/** A copy with one value replaced, or one number in a string. */
function spoil(value) {
  if (typeof value === "string" && below(4)) {
    const at = below(value.length);
    return value.slice(0, at) + pick([...LARGE_NUMBERS, "", "-", "K", "é", "|", "("]) + value.slice(at + 1);
  }
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length === 0 || below(12) === 0) return pick(pick([ODD_VALUES, LARGE_NUMBERS]));
  const key = pick(keys);
  return Object.assign(structuredClone(value), { [key]: spoil(value[key]) });
}

test("every example in the OpenAPI document, spoiled", async () => {
  const { paths } = await offline.call("/openapi.json");
  assert.deepEqual(paths, (await (await fetch(`${server.url}/openapi.json`)).json()).paths);
  for (const [path, { post }] of Object.entries(paths)) {
    if (!post || path.startsWith("/matches") || path.startsWith("/service")) continue;
    const examples = Object.values(post.requestBody.content).flatMap(({ example, examples }) =>
      examples ? Object.values(examples).map(({ value }) => value) : [example],
    );
    for (let count = 0; count < 150; count++) {
      const body = spoil(pick(examples));
      // With no seed, or by the clock, two successes may differ.
      const isOpen = /solve|hint|review/.test(path) || typeof body?.seed !== "number";
      const { ours, theirs, label } = await both(
        path,
        /solve|hint|review/.test(path) ? { time_ms: 20, ...body } : body,
      );
      if (isOpen && theirs.status === 200) assert.equal(ours.status, 200, label);
      else assert.deepEqual({ label, ...ours }, { label, ...theirs });
    }
  }
});
