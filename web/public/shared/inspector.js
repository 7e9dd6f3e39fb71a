// The panel that shows the last request as a curl command, and its reply.

import { byId } from "./dom.js";
import { report } from "./errors.js";

const MAX_SHOWN = 20_000;

/**
 * Inside single quotes a POSIX shell treats nothing specially but the quote itself.
 * @param {string} text
 */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * One field to a line, which keeps long boards short.
 * @param {object} reply
 */
function laidOut(reply) {
  const fields = Object.entries(reply).map(([key, value]) => {
    const text = JSON.stringify(value);
    return `  "${key}": ${text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text}`;
  });
  return `{\n${fields.join(",\n")}\n}`;
}

/**
 * @param {string} url
 * @param {string | File | undefined} body
 * @param {number} status
 * @param {object} reply
 */
export function showExchange(url, body, status, reply) {
  const data = body instanceof File ? ` --data-binary ${quoted(`@${body.name}`)}` : body && ` -d ${quoted(body)}`;
  byId("curl").textContent = `curl ${quoted(url)}${data ?? ""}`;
  byId("reply-status").textContent = String(status);
  byId("reply").textContent = laidOut(reply);
}

export function resetInspector() {
  for (const id of ["curl", "reply-status", "reply"]) byId(id).textContent = "";
}

async function copy() {
  getSelection()?.selectAllChildren(byId("curl"));
  if (!isSecureContext) throw new Error("The command is selected; this address may not copy it for you.");
  await navigator.clipboard.writeText(byId("curl").textContent ?? "");
}

byId("copy").addEventListener("click", () => report(copy));
