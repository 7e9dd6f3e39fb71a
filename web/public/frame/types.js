// The types of every request and reply. They come from openapi.yaml.

/** @import { components, paths } from "../../api" */

/**
 * A reply with the exact union in each place where the document has one object of optional fields, and
 * with the type of a program's functions, which it leaves open.
 * @template T
 * @typedef {{ [Key in keyof T]: Key extends "pending" ? components["schemas"]["KnownPending"]
 *   : Key extends "events" ? Exact<components["schemas"]["KnownEvent"]>[]
 *   : Key extends "program" ? number[][][] | Extract<T[Key], null>
 *   : Key extends "secret" ? components["schemas"]["KnownSecret"] | null : Exact<T[Key]> }} Exact
 */
/** @typedef {Exact<components["schemas"]>} Schemas */
/** @typedef {keyof paths} Path */

/**
 * @template {Path} P
 * @typedef {NonNullable<paths[P]["post"] | paths[P]["get"]>} Operation
 */
/**
 * @template {Path} P
 * @typedef {Operation<P> extends { requestBody: { content: { "application/octet-stream": string } } }
 *   ? File | Schemas["PdnImportRequest"]
 *   : Operation<P> extends { requestBody: { content: { "application/json": infer Json } } } ? Json : undefined} Body
 */
/**
 * @template {Path} P
 * @typedef {Operation<P> extends { responses: { 200: { content: { "application/json": infer Json } } } }
 *   ? Exact<Json> : never} Reply
 */

export {};
