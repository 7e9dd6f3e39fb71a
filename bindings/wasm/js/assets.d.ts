/** The package's files by name. `build.js` writes them out one by one, so that bundlers find them. */
export const ASSETS: Record<string, { url: URL; length: number }>;
