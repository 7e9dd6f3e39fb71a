// Serves the package over HTTP on a port of the loopback, for checkers that were written for the server.

import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { fetch } from "../dist/node.js";

createServer(async (request, response) => {
  const { method, headers, url } = request;
  const body = await buffer(request);
  const reply = await fetch(url, { method, headers, body: body.length ? body : undefined });
  response.writeHead(reply.status, { ...Object.fromEntries(reply.headers), "Access-Control-Allow-Origin": "*" });
  response.end(Buffer.from(await reply.arrayBuffer()));
}).listen(Number(process.argv[2]), "127.0.0.1");
