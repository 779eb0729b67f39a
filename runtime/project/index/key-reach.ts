import { entitiesCalled, sceneOf } from '../../arena/scenarios/check-scenario';
import { fileKind, normalisePath } from '../../document/paths';
import { traitsOf, type NodeTraits } from '../../document/traits';
import { branchesOf, nodesOf } from '../../document/tree';
import { entriesOf, fileOf } from '../keys/calls';
import type { ProjectIndex } from './project-index';
import type { Reference, Subject } from './reference';

/** Keys and timestamps belong to a tree and its subtrees. Events and signals pass between agents. */
export function belongsToTrees(of: Subject): of is 'key' | 'timestamp' {
  return of === 'key' || of === 'timestamp';
}

/**
 * Follows one key name through the trees that share it. The same name elsewhere is another key.
 * A timestamp is followed in the same way, but nothing maps one, keeps it local or broadcasts it.
 */
export class KeyReach {
  private readonly calls = new Map<string, readonly string[]>();
  private readonly having = new Map<string, boolean>();
  private named: readonly string[] | undefined;

  constructor(
    private readonly index: ProjectIndex,
    private readonly name: string,
    private readonly of: Subject = 'key',
  ) {}

  /** The trees in which the name means the same key as in this one. */
  treesSharing(start: string): Set<string> {
    const { index } = this;
    const trees = new Set([start]);
    const broadcasts = this.of === 'key' ? this.broadcasts() : [];
    const squads = this.of === 'key' ? this.treesWithSquadKey() : [];
    for (const path of trees) {
      if (squads.includes(path)) for (const other of squads) trees.add(other);
      for (const called of this.calledBy(path)) {
        if (!this.isLocal(called) && this.has(called)) trees.add(called);
      }
      for (const { sender, receivers } of broadcasts) {
        if (sender === path) receivers.forEach((receiver) => trees.add(receiver));
        else if (receivers.includes(path)) trees.add(sender);
      }
      if (this.isLocal(path)) continue;
      const callers = [
        ...index.filesNaming('file', path),
        ...this.treesUsing((traits) => traits.calls === 'dynamic'),
      ];
      for (const caller of callers) {
        if (!trees.has(caller) && this.calledBy(caller).includes(path)) trees.add(caller);
      }
    }
    return trees;
  }

  /** Whether a tree names the key, itself or in a subtree that shares it. */
  has(path: string): boolean {
    if (!this.having.has(path)) {
      // Stands meanwhile, so that a cycle of subtrees ends.
      this.having.set(path, false);
      const has =
        this.namesItself(path) ||
        this.calledBy(path).some((called) => !this.isLocal(called) && this.has(called));
      this.having.set(path, has);
    }
    return this.having.get(path)!;
  }

  /** The trees whose key a reference means. In a scenario, a team may run several. */
  ownersOf(path: string, { tree, entity }: Reference): readonly string[] {
    const { files } = this.index;
    const scenario = files.get('scenario', path);
    if (!scenario) return [tree ?? path];
    const scene = sceneOf(scenario, {
      tree: (it) => files.get('tree', it),
      keySet: (it) => files.get('keySet', it),
      scene: (it) => files.get('scene', it),
      hasScript: (it) => files.has(it),
    });
    if (!scene) return [];
    const entities = typeof entity === 'string' ? entitiesCalled(scene, entity) : scene.entities;
    return entities.flatMap((it) => normalisePath(it.behaviourTree?.tree ?? '') || []);
  }

  /**
   * The other trees that have the name and that nothing in the project runs, if one of these has a
   * Dynamic Subtree: the game may hand it their paths.
   */
  possiblyRunBy(trees: ReadonlySet<string>): string[] {
    const { index } = this;
    const dynamic = this.treesUsing((traits) => traits.calls === 'dynamic');
    if (!dynamic.some((path) => trees.has(path))) return [];
    return [...index.filesNaming(this.of, this.name)].filter(
      (path) =>
        fileKind(path) === 'tree' &&
        !trees.has(path) &&
        !this.isLocal(path) &&
        index.filesNaming('file', path).size === 0,
    );
  }

  /** Any agents may be put in one squad, so all the trees that have it as a squad key share it. */
  private treesWithSquadKey(): string[] {
    const { index, name } = this;
    return [...index.filesNaming('key', name)].filter((path) =>
      index.files.get('tree', path)?.keys.some((key) => key.name === name && key.squad),
    );
  }

  /** The trees that have a node of a type whose traits fit. */
  private treesUsing(fits: (traits: NodeTraits) => boolean): string[] {
    const { index } = this;
    const types = [...index.files.catalogue().types.values()].filter((it) => fits(traitsOf(it)));
    return types.flatMap(({ type }) => [...index.filesNaming('type', type)]);
  }

  private namesItself(path: string): boolean {
    if (!this.index.namesIn(path, this.of).has(this.name)) return false;
    const isOwn = (it: Reference) =>
      it.of === this.of && it.name === this.name && it.tree === undefined;
    return this.index.referencesIn(path, isOwn).length > 0;
  }

  private isLocal(path: string): boolean {
    const keys = this.index.files.get('tree', path)?.keys ?? [];
    return this.of === 'key' && keys.some((key) => key.name === this.name && key.local);
  }

  /** The trees that it calls without mapping the key or giving it a value. */
  private calledBy(path: string): readonly string[] {
    if (!this.calls.has(path)) {
      const tree = this.index.files.get('tree', path);
      const called = [...nodesOf(tree ? branchesOf(tree) : [])].flatMap((node) => {
        const signature = this.index.files.catalogue().types.get(node.type);
        if (traitsOf(signature).calls === 'dynamic') return this.namedInValues();
        const file = signature && fileOf(node, signature, 'tree');
        if (!file) return [];
        const sets = (type: 'keyMap' | 'keyValues') =>
          this.of === 'key' && entriesOf(node, signature, type).has(this.name);
        return (!sets('keyMap') && !sets('keyValues') && normalisePath(file)) || [];
      });
      this.calls.set(path, [...new Set(called)]);
    }
    return this.calls.get(path)!;
  }

  /** A Dynamic Subtree may run any tree whose path is a value somewhere. */
  private namedInValues(): readonly string[] {
    const { index } = this;
    const isValue = (it: Reference) => it.of === 'file' && it.role === 'mentions';
    return (this.named ??= index.files
      .paths()
      .filter((path) => index.namesIn(path, 'file').size > 0)
      .flatMap((path) => index.referencesIn(path, isValue).map(({ name }) => name))
      .filter((path) => fileKind(path) === 'tree'));
  }

  /** A Broadcast copies keys by name to the agents that it tells of its event. */
  private broadcasts(): { sender: string; receivers: string[] }[] {
    const { index, name } = this;
    const { types } = index.files.catalogue();
    const sends = (traits: NodeTraits) => traits.event === 'sendsToOthers';
    const isCarried = (it: Reference) =>
      it.name === name &&
      it.member?.[1] === 'keys' &&
      sends(traitsOf(types.get(it.node?.type ?? '')));
    return this.treesUsing(sends).flatMap((sender) =>
      index.referencesIn(sender, isCarried).map(({ node }) => {
        const hearing = [...index.filesNaming('event', String(node!.params?.event))];
        const receivers = hearing.filter((path) => fileKind(path) === 'tree' && this.has(path));
        return { sender, receivers };
      }),
    );
  }
}
