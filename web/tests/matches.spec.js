import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const manual = readFileSync(new URL("../../docs/matches.md", import.meta.url), "utf8");
const script = manual.split("```js\n")[1].split("```")[0];

test("the manual's script follows a match against a bot to its end", async ({ page }) => {
  await page.goto("/health");
  await page.addScriptTag({ content: script });
  const log = await page.evaluate(async () => {
    const body = JSON.stringify({ game: "checkers", seats: [{ name: "Ana" }, { bot: 5 }] });
    const { match, token } = await (await fetch("/matches", { method: "POST", body })).json();
    const url = `/matches/${match.id}`;
    const versions = [];
    return new Promise((resolve) => {
      follow(url, (match, entries) => {
        versions.push(...entries.map((entry) => entry.version));
        if (match.status === "over") resolve({ versions, last: match.version });
        if (match.waiting_for[0] !== 0) return;
        act(url, token, { turn: match.turn, action: "move", move: match.checkers.position.legal[0].move });
      });
    });
  });
  expect(log.last).toBeGreaterThan(10);
  expect(log.versions).toEqual(Array.from({ length: log.last }, (_, index) => index + 1));
});
