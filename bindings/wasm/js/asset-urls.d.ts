/** Each file's address in a browser. `build.js` writes them out one by one, so that bundlers find them. */
export const ASSET_URLS: Record<string, URL>;
