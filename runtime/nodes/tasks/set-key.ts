import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { literal, word } from '../wording';
import { Slot } from '../../engine/key-table';

const copied = new Float64Array(3);

export const setKey = defineNode({
  type: 'SetKey',
  kind: 'task',
  params: {
    key: { type: 'key', access: 'write' },
    value: { type: 'value', of: 'key', optional: true },
    expression: { type: 'expression', of: 'key', optional: true, draws: true },
  },
  check({ key, value, expression }, site) {
    if (value === undefined && !expression) {
      site.error(
        'missing-param',
        `There is nothing to write to "${key.name}".`,
        'Give it a value or an expression.',
        'value',
      );
    } else if (value !== undefined && expression) {
      site.error(
        'bad-param',
        'It has both a value and an expression.',
        'Remove one of them.',
        'expression',
      );
    }
  },
  build({ key, value, expression }) {
    return {
      tick(run) {
        if (expression) run.assign(key, expression);
        else if (value instanceof Slot) {
          run.load(value, copied, 0);
          run.store(key, copied, 0);
        } else run.write(key, value!);
        return 'success';
      },
    };
  },
});

export const setKeyGuide: NodeGuide = {
  node: setKey,
  title: 'Set Key',
  icon: 'pencil',
  aliases: ['Set Blackboard'],
  help: 'Writes a value or the result of an expression to a key, then succeeds.',
  params: {
    key: { title: 'Key', help: 'The key to write.' },
    value: {
      title: 'Value',
      help: 'What to write.',
      applies: (params) => params.expression === undefined || params.value !== undefined,
    },
    expression: { title: 'Expression', help: 'What to work out and write, in place of a value.' },
  },
  summary: ({ key, value, expression }) =>
    `${word(key)} = ${expression === undefined ? literal(value) : word(expression)}`,
  outcomes: () => ['success'],
};
