import { BUILT_IN } from '../runtime/catalogue';
import { defaultOf, type NodeKind, type ParamSpec } from '../runtime/document/signature';
import type { NodeGuide } from '../runtime/nodes/guide';
import { CONDITION_PARAMS, paramGuide, SERVICE_PARAMS } from '../runtime/nodes/shared-params';

const HEADINGS: Record<NodeKind, string> = {
  composite: 'Composites',
  condition: 'Conditions',
  decorator: 'Other decorators',
  service: 'Services',
  task: 'Tasks',
};

const SHARED: Partial<Record<NodeKind, Record<string, ParamSpec>>> = {
  condition: CONDITION_PARAMS,
  service: SERVICE_PARAMS,
};

function takes(spec: ParamSpec): string {
  if (spec.type === 'choice') return spec.options.map((option) => `\`${option}\``).join(', ');
  if (spec.type === 'key') return `key${spec.accepts ? `: ${spec.accepts.join(', ')}` : ''}`;
  if (spec.type === 'quota') return '`all`, `any` or a count';
  return spec.type === 'keyMap' || spec.type === 'keyValues' ? 'map' : spec.type;
}

function table(guide: NodeGuide, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  const rows = names.map((name) => {
    const spec = guide.node.params[name]!;
    const { title, help, unit } = paramGuide(guide, name);
    const usual = defaultOf(spec);
    const shown =
      usual !== undefined
        ? `\`${JSON.stringify(usual)}\``
        : spec.optional || spec.type === 'keys' || spec.type === 'scores'
          ? 'none'
          : 'required';
    return `| ${title} | \`${name}\` | ${takes(spec)}${unit ? ` (${unit})` : ''} | ${shown} | ${help} |`;
  });
  return [
    [
      '| Parameter | In a file | Takes | Default | Meaning |',
      '| --- | --- | --- | --- | --- |',
      ...rows,
    ].join('\n'),
  ];
}

function section(kind: NodeKind): string[] {
  const guides = [...BUILT_IN.guides.values()].filter((guide) => guide.node.kind === kind);
  const shared = SHARED[kind] ?? {};
  const sharedNames = Object.keys(shared);
  const shares = (guide: NodeGuide, name: string) => guide.node.params[name] === shared[name];
  const apart = guides.filter((guide) => !sharedNames.every((name) => shares(guide, name)));
  const but =
    apart.length > 0
      ? ` but ${new Intl.ListFormat('en-GB').format(apart.map((guide) => guide.title))}`
      : '';
  return [
    `## ${HEADINGS[kind]}`,
    ...(sharedNames.length > 0
      ? [`All${but} also take these:`, ...table(guides[0]!, sharedNames)]
      : []),
    ...guides.flatMap((guide) => [
      `### ${guide.title}`,
      `\`${guide.node.type}\`${guide.group ? ` (${guide.group})` : ''}. ${guide.help}${guide.aliases ? ` Also found as: ${guide.aliases.join(', ')}.` : ''}`,
      ...(guide.presets ?? []).map(
        ({ title, help, params }) =>
          `**${title}** in the create menu is this with \`${JSON.stringify(params)}\`. ${help}`,
      ),
      ...table(
        guide,
        Object.keys(guide.node.params).filter((name) => !shares(guide, name)),
      ),
    ]),
  ];
}

/** The text of docs/nodes.md. */
export function nodeReference(): string {
  return (
    [
      '<!-- Made from the node definitions: npx vitest run scripts/node-reference --update -->',
      '# Node reference',
      'This page is for looking up what a node does and what its parameters mean. [How a tree runs](how-a-tree-runs.md) has the rules that all nodes share.',
      'Any number can be read from a key instead: in a file, write `{ "key": "name" }` in its place. A node marked (Arena) plays only in the arena, and a game supplies its own code for it.',
      ...(Object.keys(HEADINGS) as NodeKind[]).flatMap(section),
    ].join('\n\n') + '\n'
  );
}
