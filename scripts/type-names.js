import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

/** The names of the node types that Espalier defines, read from their definitions. */
function builtInNames() {
  const files = ['runtime/nodes', 'runtime/arena/nodes'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const sources = [...files, 'runtime/lua/nodes.ts']
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
    .map((file) => readFileSync(join(ROOT, file), 'utf8'));
  return new Set(sources.join('\n').match(/(?<=^ {2}type: ')[A-Z]\w+/gm));
}

const NAMES = builtInNames();
const DEFINITION = /\/nodes\/(composites|conditions|decorators|services|tasks)\//;
const LOOK_UPS = new Set(['has', 'get', 'includes', 'indexOf', 'filesNaming']);

const isComparison = (node) => node.type === 'BinaryExpression' && /^[!=]==?$/.test(node.operator);

/** Whether this value is compared, looked up, or put in a list or table to look up in. */
function isTested(node) {
  const { parent } = node;
  if (parent.type === 'CallExpression') return LOOK_UPS.has(parent.callee.property?.name);
  if (parent.type === 'Property') return parent.key === node;
  return isComparison(parent) || parent.type === 'SwitchCase' || parent.type === 'ArrayExpression';
}

/**
 * The ESLint rule that keeps code from telling node types apart by name, which would miss a team's
 * type that plays as one. Naming a type in order to make a node of it is allowed.
 */
export const typeNames = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const report = (node, name) =>
      context.report({
        node,
        message: `A team's type may play as ${name}. Ask its traits (runtime/document/traits.ts), not its name.`,
      });
    const checkName = (node, name) => NAMES.has(name) && isTested(node) && report(node, name);
    function checkDefinitions(node) {
      if (!DEFINITION.test(node.source.value)) return;
      for (const { name, references } of context.sourceCode.getDeclaredVariables(node)) {
        for (const { identifier } of references) {
          const { parent } = identifier;
          const use = parent.type === 'MemberExpression' ? parent : identifier;
          if (isTested(use)) report(use, name);
        }
      }
    }
    const script = {
      Literal: (node) => checkName(node, node.value),
      'Property[computed=false] > Identifier.key': (node) => checkName(node, node.name),
      ImportDeclaration: checkDefinitions,
    };
    // A Vue file's template is a tree of its own.
    const inTemplate = context.sourceCode.parserServices.defineTemplateBodyVisitor;
    return inTemplate ? inTemplate({ Literal: script.Literal }, script) : script;
  },
};
