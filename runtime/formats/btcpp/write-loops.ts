import { isBinding } from '../../document/signature';
import type { TreeNode } from '../../document/tree';
import { element } from '../shared/element';
import type { Written } from '../shared/origin';
import type { Result, Timing } from '../shared/timing';
import { MAX_COUNT } from './words';
import type { NodeWriter } from './write-nodes';

// Here a pass that took time is followed at once, and one that did not waits for the next step.
// KeepRunningUntilFailure always waits. Repeat and RetryUntilSuccessful ask to be woken, and
// tickOnce() obliges at once, so without a count they may never return. Each suits some branches.

/** A Loop, Until Success or Until Failure, given the timing of its branch. */
export function writeLoop(
  nodes: NodeWriter,
  node: TreeNode,
  children: Written[],
  timing: Timing,
): Written {
  const { w, scripts } = nodes;
  const params = w.params(node, '{count}', '{attempts}', 'onFailure');
  const count = params.count ?? params.attempts ?? 0;
  const isRetry = node.type === 'UntilSuccess';
  const goesOn = params.onFailure === 'continue';
  const goesRound = (results: readonly Result[]) =>
    goesOn ? results.length > 0 : results.includes(isRetry ? 'failure' : 'success');
  const [hasQuickPass, hasSlowPass] = [timing.atOnce, timing.later].map(goesRound);
  const inner = goesOn ? [element('ForceSuccess', {}, children)] : children;
  const times = isBinding(count) ? scripts.braced(count.key) : Number(count) || -1;

  const outermost = (loop: Written) =>
    node.type === 'UntilFailure'
      ? nodes.element(node, 'ForceSuccess', {}, [loop])
      : nodes.element(node, loop.tag, Object.fromEntries(loop.attrs), loop.children);
  const eager = isRetry
    ? element('RetryUntilSuccessful', { num_attempts: times }, inner)
    : element('Repeat', { num_cycles: times }, inner);
  const patient = (body: Written[]) => element('KeepRunningUntilFailure', {}, body);

  if (w.cameAs(node, times === -1 ? 'endless' : isBinding(count) ? 'bound' : 'counted'))
    return outermost(times === -1 && !isRetry ? patient(inner) : eager);
  if (Number(times) > MAX_COUNT)
    w.refuse(node, `count above ${MAX_COUNT}`, 'Lower it, or use 0 to go on for ever.');
  if (isBinding(count)) {
    w.warn(
      node,
      `BehaviorTree.CPP reads "${count.key}" on every tick, and at 0 runs no pass, where here that is for ever.`,
      'Give it a number, or keep the key above 0 and unchanged while this runs.',
    );
  }
  if (times !== -1 && times !== 1 && hasQuickPass) {
    w.warn(
      node,
      'In BehaviorTree.CPP, passes that end at once share one tickOnce(), which may then never return. Here each takes a step.',
      'Let the game call tickExactlyOnce(), or put a Wait in the branch.',
    );
  }
  if (times !== -1 || (hasSlowPass && !hasQuickPass)) return outermost(eager);
  if (hasSlowPass) {
    w.warn(
      node,
      'In BehaviorTree.CPP a pass that took time is followed on the next tick, and here at once.',
      'Put a Wait in the branch, so that every pass takes time.',
    );
  }
  if (!isRetry) return outermost(patient(inner));
  return outermost(element('Inverter', {}, [patient([element('Inverter', {}, inner)])]));
}
