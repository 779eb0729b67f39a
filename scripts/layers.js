import { dirname, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

/** A folder of runtime/ imports only those before it. Files directly in runtime/ sit above all. */
// prettier-ignore
const RUNTIME_ORDER = [
  'threads', 'expression', 'document', 'pack', 'engine', 'nodes', 'linker', 'compiler', 'lua',
  'arena', 'debug', 'project', 'formats', 'conformance',
];

/** The same inside runtime/debug, where `protocol` is a file. */
// prettier-ignore
const DEBUG_ORDER = ['wire', 'protocol', 'record', 'explain', 'send', 'link', 'replay', 'play', 'games'];

/** What holds or runs a live world. A template and the types of events are mere descriptions. */
const LIVE = /^runtime\/(arena\/|lua\/|engine\/(?!(template|trace|key-table)$))/;

/**
 * A folder of renderer/ imports only those before it. Every folder that is not listed is a feature
 * that nothing imports. The last five are features too, on which others build.
 */
// prettier-ignore
const RENDERER_ORDER = [
  'ui', 'workers', 'shell', 'project-index', 'refactoring', 'tree-view', 'forms', 'arena-view',
  'debug-client', 'play', 'formats', 'tuning', 'blackboard', 'state-diagram',
];

const FOREIGN = {
  runtime: /^(node:|electron$|vue$|pinia$|@vue)/,
  renderer: /^(node:|electron$)/,
  main: /^(vue$|pinia$|@vue)/,
};

const isTest = (path) => /\.test\.ts$|(^|\/)testing\//.test(path);

const folderOf = (path) => path.split('/')[1];

function rank(order, path) {
  const index = order.indexOf(folderOf(path));
  return index < 0 ? order.length : index;
}

function debugFault(from, to) {
  const rankOf = (path) => DEBUG_ORDER.indexOf(path.split('/')[2].replace(/\.ts$/, ''));
  if (rankOf(from) < 0)
    return `A file of runtime/debug belongs in one of ${DEBUG_ORDER.join(', ')}.`;
  if (folderOf(to) === 'debug' && rankOf(to) > rankOf(from)) {
    return `A folder of runtime/debug imports only those before it: ${DEBUG_ORDER.join(', ')}.`;
  }
  return rankOf(from) < DEBUG_ORDER.indexOf('send') && LIVE.test(to)
    ? 'Explanations are read from a recording alone, since a game in another process has no engine to reach into. Add what is missing to the feed.'
    : undefined;
}

/** Why the file `from`, relative to the repository, may not import `source`; nothing when it may. */
export function layerFault(from, source, typesOnly) {
  const [layer] = from.split('/');
  if (isTest(from) || !(layer in FOREIGN)) return undefined;
  if (!source.startsWith('.')) {
    return FOREIGN[layer].test(source) ? `${layer}/ cannot use "${source}".` : undefined;
  }
  const to = relative(ROOT, resolve(ROOT, dirname(from), source))
    .split(sep)
    .join('/');
  const [target] = to.split('/');
  if (isTest(to)) return 'Only tests may import from a testing/ folder.';
  if (layer === 'runtime') {
    if (target !== 'runtime') return 'runtime/ imports nothing outside itself.';
    if (rank(RUNTIME_ORDER, to) > rank(RUNTIME_ORDER, from)) {
      return `A folder of runtime/ imports only those before it: ${RUNTIME_ORDER.join(', ')}.`;
    }
    return folderOf(from) === 'debug' ? debugFault(from, to) : undefined;
  }
  if (layer === 'main' && target === 'renderer') return 'main/ cannot import renderer/.';
  if (layer === 'renderer' && target === 'main' && !(to === 'main/ipc/contract' && typesOnly)) {
    return 'renderer/ takes only the types of main/ipc/contract.';
  }
  if (layer === 'renderer' && target === 'renderer' && folderOf(to) !== folderOf(from)) {
    return rank(RENDERER_ORDER, to) >= rank(RENDERER_ORDER, from)
      ? `A folder of renderer/ imports only those before it: ${RENDERER_ORDER.join(', ')}, and then the other features. Move what two features share into one of these.`
      : undefined;
  }
  return undefined;
}

/** The ESLint rule that keeps imports pointing one way. */
export const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const from = relative(ROOT, context.filename).split(sep).join('/');
    function check(node) {
      if (typeof node.source?.value !== 'string') return;
      const typesOnly = (node.importKind ?? node.exportKind) === 'type';
      const message = layerFault(from, node.source.value, typesOnly);
      if (message) context.report({ node: node.source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
