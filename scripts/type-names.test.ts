import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { typeNames } from './type-names.js';

const faultsIn = (code) =>
  new Linter()
    .verify(code, { plugins: { it: { rules: { typeNames } } }, rules: { 'it/typeNames': 'error' } })
    .map(({ ruleId }) => ruleId);

test.each([
  `node.type === 'StateMachine'`,
  `'Broadcast' !== type`,
  `switch (type) { case 'LuaTask': }`,
  `['Check', 'mine'].includes(type)`,
  `const goesOn = { Selector: 'failure' }`,
  `types.has('Sequence')`,
  `import { subtree } from '../nodes/tasks/subtree'; type === subtree`,
  `import { subtree } from '../nodes/tasks/subtree'; node.type === subtree.type`,
])('%s tells a type by its name', (code) => {
  expect(faultsIn(code)).toEqual(['it/typeNames']);
});

test.each([
  `newNode(tree, 'Subtree')`,
  `const node = { type: 'Sequence' }`,
  `spec.type === 'transitions'`,
])('%s does not', (code) => {
  expect(faultsIn(code)).toEqual([]);
});
