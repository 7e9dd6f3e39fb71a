/** The package's files by name. `build.js` writes this module. */
export const ASSETS: Record<string, { file: string; length: number }>;
