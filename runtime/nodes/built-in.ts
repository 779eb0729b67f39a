import { parallel, parallelGuide } from './composites/parallel';
import { priority, priorityGuide } from './composites/priority';
import { randomSelector, randomSelectorGuide } from './composites/random-selector';
import { randomSequence, randomSequenceGuide } from './composites/random-sequence';
import { reactiveSequence, reactiveSequenceGuide } from './composites/reactive-sequence';
import { selector, selectorGuide } from './composites/selector';
import { sequence, sequenceGuide } from './composites/sequence';
import { simpleParallel, simpleParallelGuide } from './composites/simple-parallel';
import { stateMachine, stateMachineGuide } from './composites/state-machine';
import { switchNode, switchGuide } from './composites/switch';
import { utilitySelector, utilitySelectorGuide } from './composites/utility-selector';
import { blackboard, blackboardGuide } from './conditions/blackboard';
import { compareKeys, compareKeysGuide } from './conditions/compare-keys';
import { condition, conditionGuide } from './conditions/condition';
import { cooldown, cooldownGuide } from './conditions/cooldown';
import { inCone, inConeGuide } from './conditions/in-cone';
import { isAtLocation, isAtLocationGuide } from './conditions/is-at-location';
import { randomChance, randomChanceGuide } from './conditions/random-chance';
import { token, tokenGuide } from './conditions/token';
import { forEach, forEachGuide } from './decorators/for-each';
import { forceFailure, forceFailureGuide } from './decorators/force-failure';
import { forceSuccess, forceSuccessGuide } from './decorators/force-success';
import { inverter, inverterGuide } from './decorators/inverter';
import { loop, loopGuide } from './decorators/loop';
import { repeater, repeaterGuide } from './decorators/repeater';
import { timeLimit, timeLimitGuide } from './decorators/time-limit';
import { uninterruptible, uninterruptibleGuide } from './decorators/uninterruptible';
import { untilFailure, untilFailureGuide } from './decorators/until-failure';
import { untilSuccess, untilSuccessGuide } from './decorators/until-success';
import { keepBest, keepBestGuide } from './services/keep-best';
import { updateKey, updateKeyGuide } from './services/update-key';
import { addItem, addItemGuide } from './tasks/add-item';
import { check, checkGuide } from './tasks/check';
import { clearKey, clearKeyGuide } from './tasks/clear-key';
import { dynamicSubtree, dynamicSubtreeGuide } from './tasks/dynamic-subtree';
import { emitSignal, emitSignalGuide } from './tasks/emit-signal';
import { finish, finishGuide } from './tasks/finish';
import { idle, idleGuide } from './tasks/idle';
import { log, logGuide } from './tasks/log';
import { pickBest, pickBestGuide } from './tasks/pick-best';
import { randomWait, randomWaitGuide } from './tasks/random-wait';
import { removeItem, removeItemGuide } from './tasks/remove-item';
import { sendEvent, sendEventGuide } from './tasks/send-event';
import { setKey, setKeyGuide } from './tasks/set-key';
import { subtree, subtreeGuide } from './tasks/subtree';
import { wait, waitGuide } from './tasks/wait';
import { waitForEvent, waitForEventGuide } from './tasks/wait-for-event';
import { waitUntil, waitUntilGuide } from './tasks/wait-until';
import type { NodeGuide } from './guide';
import type { NodeType } from './node-type';

// Two lists, so that a game's bundler can keep the types and drop the guides.

export const BUILT_IN_TYPES: readonly NodeType[] = [
  sequence,
  selector,
  reactiveSequence,
  priority,
  randomSelector,
  randomSequence,
  utilitySelector,
  switchNode,
  parallel,
  simpleParallel,
  stateMachine,
  blackboard,
  compareKeys,
  condition,
  isAtLocation,
  inCone,
  randomChance,
  cooldown,
  token,
  inverter,
  forceSuccess,
  forceFailure,
  timeLimit,
  uninterruptible,
  repeater,
  loop,
  untilSuccess,
  untilFailure,
  forEach,
  updateKey,
  keepBest,
  wait,
  randomWait,
  waitUntil,
  check,
  waitForEvent,
  finish,
  idle,
  setKey,
  clearKey,
  addItem,
  removeItem,
  pickBest,
  sendEvent,
  emitSignal,
  log,
  subtree,
  dynamicSubtree,
];

/** In the order of the create menu. */
export const BUILT_IN_GUIDES: readonly NodeGuide[] = [
  sequenceGuide,
  selectorGuide,
  reactiveSequenceGuide,
  priorityGuide,
  randomSelectorGuide,
  randomSequenceGuide,
  utilitySelectorGuide,
  switchGuide,
  parallelGuide,
  simpleParallelGuide,
  stateMachineGuide,
  blackboardGuide,
  compareKeysGuide,
  conditionGuide,
  isAtLocationGuide,
  inConeGuide,
  randomChanceGuide,
  cooldownGuide,
  tokenGuide,
  inverterGuide,
  forceSuccessGuide,
  forceFailureGuide,
  timeLimitGuide,
  uninterruptibleGuide,
  repeaterGuide,
  loopGuide,
  untilSuccessGuide,
  untilFailureGuide,
  forEachGuide,
  updateKeyGuide,
  keepBestGuide,
  waitGuide,
  randomWaitGuide,
  waitUntilGuide,
  checkGuide,
  waitForEventGuide,
  finishGuide,
  idleGuide,
  setKeyGuide,
  clearKeyGuide,
  addItemGuide,
  removeItemGuide,
  pickBestGuide,
  sendEventGuide,
  emitSignalGuide,
  logGuide,
  subtreeGuide,
  dynamicSubtreeGuide,
];
