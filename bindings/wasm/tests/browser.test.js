import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import { HOME, install, launchBrowser, serveFolder } from "./setup.js";

const project = install();
const browser = await launchBrowser();
after(() => browser.close());

const manual = readFileSync(join(HOME, "../../docs/offline.md"), "utf8");
const example = manual.match(/```html\n(<!doctype.*?)```/s)[1];
const importMap = example.match(/<script type="importmap">.*\n/)[0];
writeFileSync(join(project, "plain.html"), example);
writeFileSync(join(project, "index.html"), example.replace(importMap, ""));
writeFileSync(join(project, "blank.html"), `<!doctype html>${importMap}`);

async function goOffline(page, site) {
  await site.close();
  await page.context().setOffline(true);
}

async function playToTheEnd(site, file) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${site.url}/${file}`);
  const status = page.getByRole("status");
  await status.getByText("Your move").waitFor();
  await goOffline(page, site);
  while ((await status.textContent()) === "Your move") {
    await page.locator(".marked").first().click();
    await status.getByText(/Your move|You win|You lose|Drawn/).waitFor();
  }
  assert.deepEqual([await status.textContent(), errors], ["You lose", []]);
}

async function openBlankPage() {
  const [site, page] = [await serveFolder(project), await browser.newPage()];
  await page.goto(`${site.url}/blank.html`);
  await page.evaluate(async () => {
    window.tablero = await import("tablero");
    await tablero.preload();
  });
  return { site, page };
}

test("the manual's page plays a whole game with no bundler", async () => {
  await playToTheEnd(await serveFolder(project), "plain.html");
});

test("and in a Vite build, under the manual's Content Security Policy", async () => {
  await build({ root: project, logLevel: "error" });
  const policy = manual.match(/^Content-Security-Policy: (.*)$/m)[1];
  // The example has its style sheet inline.
  const headers = { "Content-Security-Policy": `${policy}; style-src 'unsafe-inline'` };
  await playToTheEnd(await serveFolder(join(project, "dist"), headers), "index.html");
});

test("and on Vite's development server", async () => {
  const vite = await createServer({
    root: project,
    logLevel: "error",
    server: { host: "127.0.0.1", ws: false, hmr: false },
  });
  await vite.listen();
  await playToTheEnd({ url: vite.resolvedUrls.local[0].slice(0, -1), close: () => vite.close() }, "index.html");
});

test("the files can be served from another place", async (context) => {
  const site = await serveFolder(project);
  const cdn = await serveFolder(join(project, "node_modules/tablero"), { "Access-Control-Allow-Origin": "*" });
  context.after(() => [site.close(), cdn.close()]);
  writeFileSync(
    join(project, "cdn.html"),
    `<!doctype html>${importMap}<body><script type="module">
      import { call, configure } from "tablero";
      configure({ assets: "${cdn.url}/assets/" });
      document.body.append("played " + (await call("/checkers/best", { fen: "B:W15:B11", level: 1 })).move);
    </script>`,
  );
  const page = await browser.newPage();
  await page.goto(`${site.url}/cdn.html`);
  await page.getByText("played 11x18").waitFor();
  const assetsFrom = ({ sent }) => [...sent.keys()].filter((path) => path.includes("assets/")).sort();
  assert.deepEqual([assetsFrom(site), assetsFrom(cdn)], [[], ["/assets/games.wasm", "/assets/weights-english.bin"]]);
});

test("offline, a search leaves the page free and can be aborted, and what was preloaded works", async () => {
  const { site, page } = await openBlankPage();
  assert.deepEqual([...site.sent.keys()].filter((path) => path.includes("assets/")).sort(), [
    "/node_modules/tablero/assets/games.wasm",
    "/node_modules/tablero/assets/weights-english.bin",
  ]);
  await page.evaluate(() => {
    window.fetch = tablero.fetch;
    return tablero.preload("russian", "files");
  });
  await goOffline(page, site);
  const seen = await page.evaluate(async () => {
    const { call } = tablero;
    const search = call("/checkers/best", { time_ms: 10_000 }, AbortSignal.timeout(300));
    return [
      await search.catch((error) => error.name),
      (await call("/checkers/best", { variant: "russian", fen: "W:WKa1,Kc1,Ke1:BKb8" })).outcome,
      (await call("/checkers/best", { fen: "B:WK32:BK1,K4", level: 9 })).warning.code,
      await call("/checkers/best", { variant: "thai" }).catch((error) => error.code),
      (await call("/checkers/pdn/import", "1. 11-15 *")).games.length,
      (await (await fetch("/robozzle/solve", { method: "POST", body: '{"level_id": 3}' })).json()).result,
    ];
  });
  assert.deepEqual(seen, ["TimeoutError", "win", "file_unavailable", "file_unavailable", 1, "solved"]);
});

test("the deepest searches and files fit in a worker's stack", async (context) => {
  const { site, page } = await openBlankPage();
  context.after(site.close);
  const errors = await page.evaluate(async () => {
    const kings = [
      ["english", "W:WK1,K2,K3:BK30,K31,K32"],
      ["casual", "W:WK1:BK32"],
      ["italian", "W:WK1,K5:BK32"],
      ["international", "W:WK1-15:BK36-50"],
      ["frisian", "W:WK41-50:BK1-10"],
      ["antidraughts", "W:WK46:BK1"],
      ["turkish", "W:WKa1,Kb1,Kc1,Kd1,Ke1:BKd8,Ke8,Kf8,Kg8,Kh8"],
    ];
    const board = Array.from({ length: 64 }, (_, row) => Array.from({ length: 64 }, (_, col) => 3 + ((row * col) % 3)));
    const level = { board, point: [0, 0, 1], fn: [20, 20, 20, 20, 20], timeout: 10_000 };
    const requests = [
      ...kings.map(([variant, fen]) => ["/checkers/best", { variant, fen, time_ms: 1500 }]),
      ["/checkers/pdn/import", `9-13 ${"(9-14 ".repeat(5000)}${")".repeat(5000)}`],
      ["/robozzle/solve", { level, time_ms: 500 }],
      ["/robozzle/hint", { level, time_ms: 500 }],
      ["/robozzle/run", { level, program_text: "_L_1_F" }],
      ["/train/best", { board: [`@${".".repeat(99)}`, ...Array(98).fill(".".repeat(100)), `${".".repeat(99)}*`] }],
    ];
    const errors = [];
    for (const [path, body] of requests)
      await tablero.call(path, body).catch((error) => errors.push(`${path}: ${error}`));
    return errors;
  });
  assert.deepEqual(errors, []);
});
