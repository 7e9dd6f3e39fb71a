// The driver for the typescript-fetch generator.

import * as client from "./index";

declare function require(name: "node:fs"): { readFileSync(file: number, encoding: string): string };

const converters = client as unknown as Record<string, (value: unknown) => unknown>;

// This compiles only while an event has its fields, rather than being `{}`.
export const mover = (event: client.Event): number | undefined => event.player;

for (const line of require("node:fs").readFileSync(0, "utf8").trimEnd().split("\n")) {
  const schema = line.slice(0, line.indexOf(" "));
  const decoded = converters[`${schema}FromJSON`](JSON.parse(line.slice(schema.length)));
  console.log(JSON.stringify(converters[`${schema}ToJSON`](decoded)));
}
