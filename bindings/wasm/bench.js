// Measures the packed package: npm run bench -- [GAMES] [MS]. It needs the release build of the server.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { EnglishDraughts, EnglishDraughtsComputerFactory } from "rapid-draughts/english";
import { importFrom, install, launchBrowser, serveFolder, startServer } from "./tests/setup.js";

const [games = 100, moveMs = 20] = process.argv.slice(2).map(Number);
const ROUNDS = 9;
const RANDOM_PLIES = 4;
/** A pass of rapid-draughts takes about this many times as long as the one before. */
const PASS_GROWTH = 2.5;
const FIRST_REPLY = `(async () => {
  const began = performance.now();
  const { call } = await import("tablero");
  await call("/checkers/play", {});
  return performance.now() - began;
})()`;

const project = install();
/** @type {typeof import("./js/index.js")} */
const tablero = await importFrom(project);

/** @param {() => Promise<number>} measure */
async function median(measure) {
  const values = [];
  for (let round = 0; round < ROUNDS; round++) values.push(await measure());
  return values.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2);
}

/** @param {() => Promise<unknown>} work */
async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function loading() {
  const script = ["--input-type=module", "--eval", `console.log(await ${FIRST_REPLY})`];
  const inNode = await median(async () => Number(execFileSync(process.execPath, script, { cwd: project })));
  const imports = { tablero: "./node_modules/tablero/index.js" };
  writeFileSync(`${project}/index.html`, `<script type="importmap">${JSON.stringify({ imports })}</script>`);
  const [site, browser] = [await serveFolder(project), await launchBrowser()];
  const inBrowser = await median(async () => {
    const page = await browser.newPage();
    await page.goto(`${site.url}/index.html`, { waitUntil: "networkidle" });
    const ms = Number(await page.evaluate(FIRST_REPLY));
    await page.evaluate('import("tablero").then(({ call }) => call("/checkers/best", {}))');
    await page.close();
    return ms;
  });
  await browser.close();
  site.close();
  const bytes = [...site.sent.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`to play English checkers: ${bytes} bytes gzipped, in ${site.sent.size} files`);
  console.log(`from the import to the first reply: ${inNode} ms in Node, ${inBrowser} ms in Chromium`);
}

async function speed() {
  const server = await startServer();
  for (const variant of ["english", "international", "russian"]) {
    const request = { method: "POST", body: JSON.stringify({ variant, level: 10, seed: 1 }) };
    /** @param {typeof fetch} fetcher */
    const search = (fetcher) => timed(() => fetcher(`${server.url}/checkers/best`, request));
    const ratio = await median(async () => (await search(fetch)) / (await search(tablero.fetch)));
    console.log(`${variant}: ${ratio} of the server's speed`);
  }
  server.close();
  const search = () => timed(() => tablero.call("/checkers/best", { time_ms: 200 }));
  console.log(`a search of 200 ms takes ${await median(search)} ms`);
}

/**
 * It searches to a depth and has no clock, so it deepens until the next pass would run out of time. Only its last
 * pass is charged to it, which gives it the earlier ones for nothing.
 * @param {import("rapid-draughts/english").EnglishDraughtsGame} game
 */
async function rivalMove(game) {
  for (let maxDepth = 1; ; maxDepth++) {
    const began = performance.now();
    const move = await EnglishDraughtsComputerFactory.alphaBeta({ maxDepth })(game);
    const ms = performance.now() - began;
    if (ms * Math.sqrt(PASS_GROWTH) > moveMs || maxDepth === 30) return { move, ms };
  }
}

/** @param {number} seed @param {string} ourSide @param {number[][]} times @returns {Promise<number>} Our score. */
async function playGame(seed, ourSide, times) {
  const rival = EnglishDraughts.setup();
  /** @type {string[]} */
  const moves = [];
  let position = await tablero.call("/checkers/play", {});
  /** @param {{origin: number, destination: number, captures: number[]}} theirs @param {typeof position.legal[0]} ours */
  const isSame = ({ origin, destination, captures }, { path, captures: taken }) =>
    origin + 1 === path[0] &&
    destination + 1 === path.at(-1) &&
    captures.length === taken.length &&
    captures.every((square) => taken.includes(square + 1));
  while (position.status === "playing") {
    let text;
    if (moves.length < RANDOM_PLIES) {
      text = (await tablero.call("/checkers/best", { moves, level: 2, seed })).move;
    } else if (position.player === ourSide) {
      const began = performance.now();
      text = (await tablero.call("/checkers/best", { moves, time_ms: moveMs })).move;
      times[0].push(performance.now() - began);
    } else {
      const { move, ms } = await rivalMove(rival);
      text = position.legal.find((legal) => isSame(move, legal))?.move;
      times[1].push(ms);
    }
    const played = position.legal.find(({ move }) => move === text);
    const theirs = played && rival.moves.find((move) => isSame(move, played));
    if (!played || !theirs) throw new Error(`the two disagree on the rules after ${moves.join(" ")}`);
    rival.move(theirs);
    moves.push(played.move);
    position = await tablero.call("/checkers/play", { moves });
  }
  return position.winner === null ? 0.5 : Number(position.winner === ourSide);
}

async function match() {
  await tablero.preload("english");
  /** @type {number[][]} */
  const times = [[], []];
  /** @type {number[]} */
  const scores = [];
  for (let game = 0; game < games; game++) scores.push(await playGame(game >> 1, game % 2 ? "w" : "b", times));
  const [won, drawn, lost] = [1, 0.5, 0].map((score) => scores.filter((other) => other === score).length);
  const [ours, theirs] = times.map((all) => (all.reduce((sum, ms) => sum + ms) / all.length).toFixed(1));
  const percent = (100 * (won + drawn / 2)) / games;
  console.log(`rapid-draughts: ${percent}% (+${won} =${drawn} -${lost}), at ${ours} ms a move to its ${theirs}`);
}

await loading();
await speed();
await match();
