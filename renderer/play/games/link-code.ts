import { DEFAULT_PORT } from '../../../runtime/debug/wire/messages';

interface Recipe {
  readonly label: string;
  /** Where the lines go. */
  readonly place: string;
  /** With no port, the lines for the usual one. */
  lines(port?: number): string[];
}

const IN_CODE = 'Add this after the game has made its world.';

/** How a game switches its side of the link on, in each runtime. */
export const LINK_RECIPES = {
  js: {
    label: 'JavaScript',
    place: IN_CODE,
    lines: (port) => [
      `import { link } from 'espalier/link';`,
      `link(world, { name: 'My game'${port ? `, port: ${port}` : ''} });`,
    ],
  },
  cpp: {
    label: 'C++',
    place: 'Add this, and keep the link as long as the world.',
    lines: (port) =>
      port
        ? [
            'espalier::LinkOptions options;',
            `options.port = ${port};`,
            'espalier::Link link(world, options);',
          ]
        : ['espalier::Link link(world);'],
  },
  csharp: {
    label: 'C#',
    place: IN_CODE,
    lines: (port) =>
      port
        ? [
            `var options = new LinkOptions { Port = ${port} };`,
            'var link = new Link(world, options);',
          ]
        : ['var link = new Link(world);'],
  },
  godot: {
    label: 'Godot',
    place: 'Set this in Godot’s Project Settings.',
    lines: (port) => [
      'espalier/link/enabled = true',
      ...(port ? [`espalier/link/port = ${port}`] : []),
    ],
  },
} satisfies Record<string, Recipe>;

export type GameLanguage = keyof typeof LINK_RECIPES;

export function linkCode(language: GameLanguage, port: number): string {
  return LINK_RECIPES[language].lines(port === DEFAULT_PORT ? undefined : port).join('\n');
}
