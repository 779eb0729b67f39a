/** Apart from the commands themselves, so that the app can tell one without loading them. */
// prettier-ignore
export const COMMAND_NAMES = [
  'init', 'run', 'check', 'test', 'bake', 'types', 'import', 'export', 'render', 'mv', 'fmt',
  'diff', 'merge', 'git-setup',
] as const;

export type CommandName = (typeof COMMAND_NAMES)[number];
