/** Past these the answer is a quick refusal that names the limit. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;
export const MAX_NODES = 100_000;
export const MAX_LEVELS = 256;
export const MAX_DYNAMIC_DEPTH = 16;
/** That one file uses, at any depth. */
export const MAX_KEY_SETS = 256;
