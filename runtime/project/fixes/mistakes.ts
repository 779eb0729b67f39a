import type { Declaring } from '../../document/key-set';
import { quoteString } from '../../document/lua/tokens';
import { stringsIn } from '../../document/lua/names';
import { fileKind } from '../../document/paths';
import { positionsIn } from '../../document/text';
import { traitsOf } from '../../document/traits';
import { attachedNodes, type TreeDocument } from '../../document/tree';
import { isVectorType } from '../../expression/values';
import { findNode, placeOf } from '../edit/places';
import { moveRow } from '../edit/rows';
import { setParams } from '../edit/update';
import { amend } from '../keys/declarations';
import { seenIn, setting, type Fixer } from './fix';
import { changeAt, valueAt } from './members';

/** A name that stands alone, in a list with commas, or in an expression's quotes. */
function respelt(text: string, name: string, twin: string): string {
  if (text === name) return twin;
  const parts = text.split(/(\s*,\s*|["'])/);
  return parts.map((part) => (part.trim() === name ? twin : part)).join('');
}

const nearName: Fixer = (problem, document) => {
  const [, name, twin] = /^Change "(.*)" to "(.*)"\.$/s.exec(problem.remedy) ?? [];
  if (!name || !twin) return [];
  const fix = { title: `Change to “${twin}”`, path: problem.file };
  if (typeof document !== 'string') {
    const change = (it: unknown) =>
      changeAt(it, problem, (was) => respelt(`${was as string}`, name, twin));
    return typeof valueAt(document, problem) === 'string' ? [{ ...fix, change }] : [];
  }
  const tokenIn = (source: string) => {
    const positionAt = positionsIn(source);
    return stringsIn(source).find(
      (it) => it.text === name && positionAt(it.start).line === problem.line,
    );
  };
  function change(it: unknown): string {
    const [source, token] = [it as string, tokenIn(it as string)];
    if (!token) return source;
    const quoted = quoteString(twin!, source[token.start] === "'" ? "'" : '"');
    return source.slice(0, token.start) + quoted + source.slice(token.end);
  }
  return tokenIn(document) ? [{ ...fix, change }] : [];
};

const fractionDropped: Fixer = ({ file, message }, document, context) => {
  const name = /Key "(.*)" is an int/s.exec(message)?.[1];
  if (typeof document === 'string') return [];
  const key = seenIn(document, context).keys.find((it) => it.name === name && it.type === 'int');
  if (!key) return [];
  const change = (it: unknown) => amend(it as Declaring, 'key', key.name, { type: 'float' });
  return [{ title: `Make “${key.name}” a float`, path: key.file || file, change }];
};

const uncoveredRefusal: Fixer = (problem, document, { signatures }) => {
  const place = placeOf(document as TreeDocument, problem.node!);
  if (place?.slot !== 'decorators') return [];
  const cover = findNode(document as TreeDocument, place.parent!)!
    .decorators!.slice(place.index)
    .find(({ type }) => traitsOf(signatures.get(type)).coversFailure);
  if (!cover) return [];
  const change = (it: unknown) =>
    moveRow(it as TreeDocument, signatures, cover.id, place.parent!, place.index);
  return [{ title: 'Move Force Success above it', path: problem.file, change }];
};

/** For a position that nothing writes: each sense that leaves none, or leaves its own in another sense's key. */
export const senseWrites: Fixer = ({ file, message }, document, context) => {
  const name = /Key "(.*?)" is read,/s.exec(message)?.[1];
  const key = seenIn(document, context).keys.find((it) => it.name === name);
  if (!key || !isVectorType(key.type) || fileKind(file) !== 'tree') return [];
  const senses = [...attachedNodes(document as TreeDocument)].flatMap((node) => {
    const param = traitsOf(context.signatures.get(node.type)).leavesSet;
    return param ? { node, param, written: node.params?.[param] } : [];
  });
  const isFree = ({ node, written }: (typeof senses)[number]) =>
    written === undefined || senses.some((it) => it.node !== node && it.written === written);
  return senses.filter(isFree).map(({ node, param }) => ({
    title: `Let ${node.name ?? node.type} write “${key.name}”`,
    path: file,
    change: (it) => setParams(it as TreeDocument, [node.id], { [param]: key.name }),
  }));
};

/** The mistakes that leave a tree running, but wrongly. */
export const MISTAKE_FIXERS: Readonly<Record<string, Fixer>> = {
  'near-name': nearName,
  'fraction-dropped': fractionDropped,
  'refusal-not-covered': uncoveredRefusal,
  'odd-value': (problem) =>
    problem.path?.at(-2) === 'values' ? [setting('Remove the value', problem, undefined)] : [],
  'out-of-reach'(problem) {
    const within = Number(/within (\S+) m/.exec(problem.remedy)?.[1]);
    return [setting(`Stop within ${within} m`, problem, within)];
  },
};
