import { call, fetch, preload, type Schemas, TableroError } from "tablero";

await preload("russian", "files");
const { position, warning } = await call("/checkers/best", { moves: ["11-15"], level: 3 });
const typed: Schemas["CheckersPosition"] = position;
const picture: Uint8Array = await call("/checkers/diagram.png?size=200");
const { games } = await call("/checkers/pdn/import", "1. 11-15");
const { levels } = await call("/robozzle/levels");
const replacement: typeof globalThis.fetch = fetch;
console.log(typed, warning?.code, picture, games[0].moves, levels[0].lesson, replacement, TableroError);

// @ts-expect-error: there is no such field
await call("/checkers/best", { levl: 3 });
// @ts-expect-error: matches need a server
await call("/matches");
