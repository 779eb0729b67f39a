import { ARENA } from '../../arena/nodes/list';
import { own } from '../../document/json/shape';
import type { TeamNode } from '../../document/node-types';
import { sameValue } from '../../document/same-value';
import type { ParamSpecs } from '../../document/signature';
import { seenBy, type KeySetAt, type Seen } from '../../document/seen';
import { branchesOf, nodesOf, type TreeDocument, type TreeNode } from '../../document/tree';
import { paramGuide } from '../../nodes/shared-params';
import { arenaModel, arenaParams, sourceOf } from '../../nodes/team/in-arena';
import { playsAsBuiltIn } from '../../nodes/team/specs';
import { literal } from '../../nodes/wording';
import type { ProjectCatalogue } from '../check/project-files';
import { withParams } from '../edit/rewrite';
import { interchangeable } from '../edit/update';
import { hitAt, type Hit } from '../index/hits';
import { mapNodes } from '../keys/map-nodes';
import { outcomeOf, type ParamChange } from './param-change';
import { renamedOptions } from './renamed-options';
import type { Report } from './rewrite';

/** The tag of a change that writes an old default into a node. */
export const KEEPS_VALUE = 'keeps its value';

export interface ChangeOptions {
  /** Nodes that give no value take a new default, and do not keep the old. */
  readonly follow?: boolean;
  /** The parameters that are still being made, so that no node relies on their defaults. */
  readonly unused?: readonly { readonly type: string; readonly name: string }[];
}

/** Whether a node's parameter is to be looked at. */
type ParamFilter = (node: TreeNode, param: string) => boolean;

/** What an edit does to every node of one type. */
interface Change {
  readonly fault?: string;
  readonly difference?: string;
  readonly params: ReadonlyMap<string, ParamChange & { readonly isUnused: boolean }>;
}

/** How a type plays, apart from its parameters, as it completes "It ...". */
export function playing(node: TeamNode | undefined): string {
  if (!node) return 'is the built-in type';
  const { kind, playsAs, script, standIn: { result = 'success', seconds = 0 } = {} } = node;
  if (playsAsBuiltIn(kind))
    return `plays as ${playsAs?.type ?? (kind === 'composite' ? 'Sequence' : 'its branch')}`;
  if (script) return `runs ${script}`;
  const model = arenaModel(node, ARENA);
  if (model) {
    const handed = arenaParams(model).flatMap(([name]) => {
      const [source, fixed] = [sourceOf(node, name), own(playsAs!.params ?? {}, name)];
      if (source !== undefined) return `its ${source} as ${name}`;
      return fixed === undefined ? [] : `${name} ${shown(fixed)}`;
    });
    return [`plays as ${model.type}`, ...handed].join(', ');
  }
  if (kind === 'service') return 'does nothing';
  if (kind === 'condition') return result === 'success' ? 'passes' : 'refuses';
  if (result === 'running') return 'runs until aborted';
  const from = node.standIn?.secondsFrom;
  const times = [...(from ? [`its ${from}`] : []), ...(seconds ? [`${seconds} s`] : [])];
  const time = times.length > 0 ? `after ${times.join(', or else ')}` : 'at once';
  return `${result === 'success' ? 'succeeds' : 'fails'} ${time}`;
}

const shown = (value: unknown): string => {
  if (value === undefined) return 'none';
  return (typeof value === 'string' && value) || literal(value);
};

/** The difference between two catalogues, as the nodes of a project's trees meet it. */
export class TypeChange {
  private readonly changes = new Map<string, Change>();

  constructor(
    private readonly before: ProjectCatalogue,
    private readonly after: ProjectCatalogue,
    private readonly options: ChangeOptions = {},
  ) {
    // A node whose type was unknown could not run, so a new definition changes nothing that it
    // relied on.
    for (const type of before.types.keys()) {
      if (sameValue(before.definitions.get(type), after.definitions.get(type))) continue;
      const change = this.changeOf(type);
      if (change.fault ?? change.difference ?? change.params.size) this.changes.set(type, change);
    }
  }

  /** The types whose nodes may be concerned. A new title, icon or help concerns none. */
  get types(): string[] {
    return [...this.changes.keys()];
  }

  /** The old names of a type's renamed options. */
  oldOptions(type: string): string[] {
    return [...this.changes.get(type)!.params.values()].flatMap((it) => [...it.renamed.keys()]);
  }

  concerns(tree: TreeDocument, keySetAt?: KeySetAt): boolean {
    const seen = seenBy(tree, keySetAt);
    let isConcerned = false;
    const note = () => void (isConcerned = true);
    for (const node of nodesOf(branchesOf(tree))) {
      this.applyTo(node, seen, { change: note, affect: note, review: note });
      if (isConcerned) return true;
    }
    return false;
  }

  /** Writes into the nodes what keeps them as they were, and reports whatever cannot be kept. */
  apply(tree: TreeDocument, report: Report, only?: ParamFilter, keySetAt?: KeySetAt): TreeDocument {
    const seen = seenBy(tree, keySetAt);
    return mapNodes(tree, (node) => this.applyTo(node, seen, report, only));
  }

  private changeOf(type: string): Change {
    const [old, now] = [this.before.types.get(type)!, this.after.types.get(type)];
    const [was, is] = [this.before.definitions.get(type), this.after.definitions.get(type)];
    if (!now) return { fault: 'its type will be unknown', params: new Map() };
    const isSameModel = old.kind === now.kind && was?.playsAs?.type === is?.playsAs?.type;
    const params = this.paramChanges(type, old.params, now.params, isSameModel && !was === !is);
    const kinds = `is a ${now.kind}, not a ${old.kind}`;
    if (!interchangeable(old.kind, now.kind)) return { fault: kinds, params };
    if (old.kind !== now.kind) return { difference: kinds, params };
    return { difference: playing(was) === playing(is) ? undefined : playing(is), params };
  }

  private paramChanges(type: string, old: ParamSpecs, now: ParamSpecs, mayRename: boolean) {
    const { follow = false, unused = [] } = this.options;
    const params: Map<string, ParamChange & { isUnused: boolean }> = new Map();
    const added = Object.keys(now).filter((name) => !own(old, name));
    for (const name of [...Object.keys(old), ...added]) {
      const [before, after] = [own(old, name), own(now, name)];
      if (sameValue(before, after)) continue;
      const renamed =
        mayRename && before?.type === 'choice' && after?.type === 'choice'
          ? renamedOptions(before.options, after.options)
          : new Map<string, string>();
      // A parameter that goes on under another name takes its default with it.
      const goesOn = !after && added.some((other) => sameValue(now[other], before));
      const isUnused = goesOn || unused.some((it) => it.type === type && it.name === name);
      params.set(name, { before, after, renamed, follows: follow, isUnused });
    }
    return params;
  }

  private applyTo(node: TreeNode, { keys }: Seen, report: Report, only?: ParamFilter): TreeNode {
    const change = this.changes.get(node.type);
    if (!change) return node;
    const { guides } = this.before;
    const whole = (text: string) => hitAt({ node }, guides, { parts: [text] });
    if (change.fault) report.review(whole(change.fault));
    if (change.difference) report.affect(whole(change.difference));

    const patch: Record<string, unknown> = {};
    for (const [name, param] of change.params) {
      if (only && !only(node, name)) continue;
      const given = own(node.params ?? {}, name);
      const isNew = param.isUnused && given === undefined;
      const outcome = outcomeOf(isNew ? { ...param, before: undefined } : param, given, keys);
      const { written, was, becomes, difference, fault } = outcome;
      const guide = (param.before ? this.before : this.after).guides.get(node.type)!;
      const lead = `${paramGuide(guide, name).title}: `;
      const hit = (tag: string): Hit =>
        hitAt({ node, member: ['params', name] }, guides, {
          parts: [lead, shown(param.before ? was : becomes), ''],
          becomes: !param.before || sameValue(was, becomes) ? undefined : shown(becomes),
          tag,
        });
      if (written !== given) {
        patch[name] = written;
        report.change(hit(difference ?? KEEPS_VALUE));
      } else if (difference) report.affect(hit(difference));
      if (fault) report.review(hit(fault));
    }
    return Object.keys(patch).length > 0 ? withParams(node, patch) : node;
  }
}
