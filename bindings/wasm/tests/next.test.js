import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { awaitServer, freeAddress, HOME, install, launchBrowser } from "./setup.js";

const APP = {
  "app/layout.js": `export default function Layout({ children }) {
    return <html lang="en"><body>{children}</body></html>;
  }`,
  "app/page.js": `"use client";
  import { useEffect, useState } from "react";
  import { call } from "tablero";
  export default function Page() {
    const [text, setText] = useState("Thinking");
    useEffect(() => {
      const best = call("/checkers/best", { variant: "russian", fen: "W:Wc3:Bd4,h8", level: 3 });
      const file = call("/checkers/pdn/import", "1. 11-15 *");
      Promise.all([best, file]).then(([{ move }, { games }]) => setText(move + " and " + games[0].moves), (error) => setText(String(error)));
    }, []);
    return <p role="status">{text}</p>;
  }`,
  "app/api/route.js": `import { call } from "tablero";
  export async function POST(request) {
    return Response.json(await call("/checkers/best", await request.json()));
  }`,
};

test("a Next.js app that is built with webpack can call it in the browser and on its server", async (context) => {
  const project = install();
  for (const name of ["next", "react", "react-dom"]) {
    symlinkSync(join(HOME, "node_modules", name), join(project, "node_modules", name));
  }
  for (const [file, text] of Object.entries(APP)) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), text);
  }
  const next = join(HOME, "node_modules/.bin/next");
  const options = { cwd: project, env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" } };
  execFileSync(next, ["build", "--webpack"], options);

  const address = await freeAddress();
  const [hostname, port] = address.split(":");
  const server = spawn(next, ["start", "--hostname", hostname, "--port", port], { ...options, stdio: "ignore" });
  const browser = await launchBrowser();
  context.after(() => [server.kill(), browser.close()]);
  await awaitServer(server, `http://${address}`);

  const page = await browser.newPage();
  await page.goto(`http://${address}`);
  const answer = page.getByRole("status").filter({ hasNotText: "Thinking" });
  assert.equal(await answer.textContent(), "c3xe5 and 11-15");
  const response = await fetch(`http://${address}/api`, { method: "POST", body: '{"fen": "B:W15:B11"}' });
  assert.equal((await response.json()).move, "11x18");
});
