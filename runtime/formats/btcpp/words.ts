import type { NodeKind } from '../../document/signature';
import type { Element } from '../shared/element';
import type { Result } from '../shared/timing';
import { numberIn } from '../shared/values';

export { opposite, type Result } from '../shared/timing';

/** The elements that have no ports, and what they are here. The first of a type is written. */
export const PLAIN: Readonly<Record<string, string>> = {
  Sequence: 'Sequence',
  Fallback: 'Selector',
  ReactiveSequence: 'ReactiveSequence',
  ReactiveFallback: 'Priority',
  Inverter: 'Inverter',
  ForceSuccess: 'ForceSuccess',
  ForceFailure: 'ForceFailure',
  AsyncSequence: 'Sequence',
  AsyncFallback: 'Selector',
};

/** The tags that take their node's name from `ID`. The first of a kind is written. */
export const CATEGORIES: Readonly<Record<string, NodeKind>> = {
  Action: 'task',
  Condition: 'task',
  Decorator: 'decorator',
  Control: 'composite',
};

/** In the order in which they are tested. */
export const PRE_CONDITIONS = ['_failureIf', '_successIf', '_skipIf', '_while'];
/** From the innermost. */
export const POST_SCRIPTS = ['_onSuccess', '_onFailure', '_post'];

export const DESCRIPTION = '_description';

/** The names that the library has taken, for its own nodes and tags. */
export const BUILT_INS =
  /^((Async|Reactive)?(Sequence|Fallback)|Sequence(Star|WithMemory)|Parallel(All)?|IfThenElse|WhileDoElse|Switch[2-6]|TryCatch|Inverter|(Force|Always)(Success|Failure)|Repeat|RetryUntilSuccessful|KeepRunningUntilFailure|Timeout|Delay|Sleep|RunOnce|Precondition|Script(Condition)?|(Set|Unset)Blackboard|Loop(Int|Bool|Double|String)|WasEntryUpdated|SkipUnlessUpdated|WaitValueUpdate|SubTree|Action|Condition|Control|Decorator|BehaviorTree|[Rr]oot)$/;

/** A character that the library allows in no name of a tree, a tag or a port. */
export const FORBIDDEN = /[\p{Cc} <>&"'/\\:*?|.]/u;

/** The library passes over any other attribute, or gives it a meaning of its own. */
export const isPortName = (name: string) =>
  /^[a-z]/i.test(name) && !FORBIDDEN.test(name) && name !== 'name' && name !== 'ID';

/** Whether a port takes this for text, and not for a number or a key. */
export const isPlainText = (text: string) =>
  numberIn(text) === undefined && !/^(=|-?(inf(inity)?|nan))$/i.test(text) && !keyIn(text, '=');

/** The most levels of elements that the library loads in one tree. */
export const MAX_DEPTH = 256;

/** The longest time and the highest count that the library's ports take. */
export const MAX_MSEC = 2 ** 32 - 1;
export const MAX_COUNT = 2 ** 31 - 1;

/** The result by which a composite of this type moves on, as it does from a skipped child. */
export const skipUnder = (type: string): Result =>
  type === 'Selector' || type === 'Priority' ? 'failure' : 'success';

export function nameOf({ tag, attrs }: Element): string {
  return (Object.hasOwn(CATEGORIES, tag) && attrs.get('ID')) || tag;
}

/** Whether an attribute is the library's own, and no port. */
export const isCommon = (element: Element, name: string) =>
  name === 'name' ||
  name.startsWith('_') ||
  (name === 'ID' && (nameOf(element) !== element.tag || /^SubTree/i.test(element.tag)));

/** The key in `{key}`, `${key}` or `{=}`. */
export function keyIn(value: string | undefined, port: string): string | undefined {
  const key = /^\$?\{([^{}]+)\}$/.exec(value?.trim() ?? '')?.[1];
  return key === '=' ? port : key;
}
