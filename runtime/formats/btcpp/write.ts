import type { TreeNode } from '../../document/tree';
import { COMMENT, element, joinComments, setAttrs } from '../shared/element';
import type { Exporter } from '../shared/format';
import type { Written } from '../shared/origin';
import type { TreeWriter } from '../shared/tree-writer';
import { BUILT_INS, MAX_DEPTH, PLAIN } from './words';
import { treeId } from './write-calls';
import { startingValues, warnOfUnsetKeys } from './write-keys';
import { NodeWriter } from './write-nodes';

const BY_KEY = 'Use Set Key, and a condition on that key.';

export const btcpp: Exporter = {
  name: 'btcpp',
  title: 'BehaviorTree.CPP',
  ending: '.xml',
  holds: [
    ...Object.values(PLAIN),
    ...'Switch Parallel Blackboard CompareKeys Condition TimeLimit Loop UntilSuccess UntilFailure'.split(
      ' ',
    ),
    ...'Wait WaitUntil Check Finish Idle SetKey ClearKey Subtree'.split(' '),
  ],
  alternatives: {
    RandomSelector: 'Use a Switch on a key that a node of your own draws.',
    RandomSequence: 'Use a Sequence.',
    UtilitySelector: 'Use a Switch on a key in which a node of your own names the best child.',
    Uninterruptible: 'Set a bool key around the branch, and test it in the conditions above.',
    Token: 'Use a decorator of your own that counts the holders in the game.',
    SimpleParallel: 'Use a Parallel that succeeds on any.',
    StateMachine: 'Use a Switch on a key that holds the state.',
    Repeater: 'Use a Loop, which counts passes.',
    RandomWait: 'Use a Wait.',
    WaitForEvent: 'Use Wait Until on a key that the game writes.',
    SendEvent: BY_KEY,
    DynamicSubtree: 'Use a Switch with a Subtree for each tree.',
    '.service': 'Use a task at the head of a Reactive Sequence, or a Loop in a Parallel.',
    '.aborts': 'Make the condition continuous, under a Priority.',
    '.restartFinished': 'Turn it off, and put the children that should go on under a Loop.',
  },
  teamKinds: ['task', 'condition', 'decorator', 'composite'],
  builtIns: BUILT_INS,
  write(w) {
    w.lacks('events', 'timestamps');
    const nodes = new NodeWriter(w);
    const branch = w.branch(w.tree.root);
    let root = branch ? [nodes.write(branch, 'success')] : [];
    // The engine loads no empty tree. Here a call of one fails.
    if (!branch && !w.cameAs(w.tree, 'empty'))
      root = [element('AlwaysFailure', { [COMMENT]: 'The tree is empty.' })];
    else if (w.tree.whenFinished === 'stop' && !nodes.scripts.isCalled) {
      if (nodes.scripts.isOld) w.lacks('stop');
      root = [element('RunOnce', { then_skip: false }, root)];
    }
    const start = startingValues(nodes);
    const top = w.top(
      'BehaviorTree',
      { ID: treeId(w.project, w.path) },
      start ? [element('Sequence', {}, [start, ...root])] : root,
    );
    top.attrs.delete(COMMENT);
    setAttrs(top, { [COMMENT]: commentsOf(w).tree });
    warnOfUnsetKeys(nodes, top);
    refuseDepth(w, top);
    return nodes.described(w.tree, top);
  },
};

/** A main tree's comment starts with its file's, whose paragraphs the mark counts. */
export function commentsOf(w: TreeWriter): { file?: string; tree?: string } {
  const paragraphs = w.comment?.split('\n\n') ?? [];
  const share = w.mark(w.tree, 'comment') ?? '0';
  const file = paragraphs.splice(0, share === 'file' ? Infinity : Number(share));
  return { file: joinComments(...file), tree: paragraphs.join('\n\n') || undefined };
}

/** Each decorator and each case of a Switch is a level there. */
function refuseDepth(w: TreeWriter, top: Written): void {
  let level = [top];
  let deepest: TreeNode | undefined;
  for (let depth = 0; depth <= MAX_DEPTH && level.length > 0; depth++) {
    level = level.flatMap(({ children }) => children);
    deepest = (level.find(({ owner }) => owner)?.owner as TreeNode | undefined) ?? deepest;
  }
  if (level.length === 0 || !deepest || w.cameAs(w.tree, 'deep')) return;
  const remedy = 'Extract a part of the branch as a subtree.';
  w.refuse(deepest, `trees of more than ${MAX_DEPTH} levels of elements`, remedy);
}
