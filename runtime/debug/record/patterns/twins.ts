// Names that a game or a script makes up as it runs, and that miss one of the tree's by a letter.
import { nearTwin } from '../../../document/spelling';
import type { NodeInfo } from '../../../engine/template';
import type { Lookout, Subject } from './subject';

/** `by` is the node that sent the event or wrote the key, if one did. */
export function lookAtName(
  lookout: Lookout,
  subject: Subject,
  of: 'key' | 'event',
  name: string,
  by: NodeInfo | undefined,
): void {
  const { template } = subject;
  const known =
    of === 'event'
      ? lookout.nodes.eventsOf(template, 'heard')
      : [template, ...template.nested].flatMap(({ keys }) => keys.map((key) => key.name));
  const twin = known.includes(name) ? undefined : nearTwin(name, known);
  const info = by ?? template.nodes[0]?.info;
  if (twin && info) lookout.note(subject, info, { kind: 'twin', of, name, twin }, `${of} ${name}`);
}
