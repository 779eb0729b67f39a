/** Made from docs/ by scripts/manual/plugin.ts. */
declare module 'virtual:manual' {
  export const PAGES: readonly import('../shell/help-topics').Page[];
}
