import type { NodeKind, ParamSpecs } from '../document/signature';
import type { NodeGuide, ParamGuide } from './guide';

export const CONDITION_PARAMS = {
  invert: { type: 'bool', default: false },
  continuous: { type: 'bool', default: false },
  aborts: { type: 'choice', options: ['none', 'self', 'lowerPriority', 'both'], default: 'none' },
  retrigger: { type: 'bool', default: false },
} as const satisfies ParamSpecs;

export const SERVICE_PARAMS = {
  interval: { type: 'number', default: 0.5, above: 0 },
  deviation: { type: 'number', default: 0, min: 0 },
} as const satisfies ParamSpecs;

/** The parameters that every node of this kind has. */
export function sharedParams(kind: NodeKind): ParamSpecs {
  if (kind === 'service') return SERVICE_PARAMS;
  return kind === 'condition' ? CONDITION_PARAMS : {};
}

export const RESULT_PARAM = {
  type: 'choice',
  options: ['success', 'failure'],
  default: 'success',
} as const;

const SHARED_GUIDES: Record<string, Record<string, ParamGuide>> = {
  condition: {
    invert: { title: 'Invert', help: 'Pass when the test does not hold.' },
    continuous: {
      title: 'Continuous',
      help: 'Test again on every step while the branch runs. When it stops passing, the branch fails and the parent moves on.',
    },
    aborts: {
      title: 'Aborts',
      help: 'What to interrupt when a key that it reads changes: its own branch when it stops passing, later siblings when it starts passing, or both.',
      options: { none: 'Nothing', self: 'Self', lowerPriority: 'Lower priority', both: 'Both' },
    },
    retrigger: {
      title: 'Retrigger',
      help: 'Abort on any change of a key that it reads, even if it passed before and still does.',
      applies: (params) => params.aborts !== 'none',
    },
  },
  service: {
    interval: { title: 'Interval', help: 'The time between runs.', unit: 's' },
    deviation: {
      title: 'Deviation',
      help: 'Each interval is up to this much shorter or longer, so that agents do not act in step.',
      unit: 's',
    },
  },
};

/** The words for one parameter, be it the node's own or one that its whole kind shares. */
export function paramGuide(guide: NodeGuide, name: string): ParamGuide {
  const found = [guide.params, SHARED_GUIDES[guide.node.kind]].find(
    (guides) => guides && Object.hasOwn(guides, name),
  );
  return found?.[name] ?? { title: name, help: '' };
}
