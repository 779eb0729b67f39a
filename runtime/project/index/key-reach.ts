import { entitiesCalled, sceneOf } from '../../arena/scenarios/check-scenario';
import type { KeyDeclaration } from '../../document/key-set';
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

/** The trees or key sets whose key a reference means. In a scenario, a team may run several. */
export function ownersOf(
  { files }: ProjectIndex,
  path: string,
  { tree, entity }: Pick<Reference, 'tree' | 'entity'>,
): readonly string[] {
  const scenario = files.get('scenario', path);
  if (!scenario) return [tree ?? path];
  const scene = sceneOf(scenario, {
    tree: (it) => files.get('tree', it),
    scene: (it) => files.get('scene', it),
  });
  if (!scene) return [];
  const entities = typeof entity === 'string' ? entitiesCalled(scene, entity) : scene.entities;
  return entities.flatMap((it) => normalisePath(it.behaviourTree?.tree ?? '') || []);
}

/** For how many of the agents that meet a reference it means the thing in question. */
export type Share = 'all' | 'some' | 'none';

export function shareOf<T>(items: readonly T[], fits: (item: T) => boolean): Share {
  const { length } = items.filter(fits);
  return length === 0 ? 'none' : length === items.length ? 'all' : 'some';
}

const declares = (path: string) => ['tree', 'keySet'].includes(fileKind(path) ?? '');

/**
 * Follows one key name through the trees and key sets that share it. The same name elsewhere is another key.
 * A timestamp is followed in the same way, but nothing maps one, keeps it local or passes it between agents.
 */
export class KeyReach {
  private readonly calls = new Map<string, readonly string[]>();
  private readonly having = new Map<string, boolean>();
  private readonly found = new Map<string, Reference[]>();
  private named: readonly string[] | undefined;
  private unmapped: readonly ReadonlySet<string>[] | undefined;

  constructor(
    private readonly index: ProjectIndex,
    private readonly name: string,
    private readonly of: Subject = 'key',
  ) {}

  /** The trees and key sets in which the name means the same key as in this one. */
  filesSharing(start: string): Set<string> {
    const { index } = this;
    const files = new Set([start]);
    const groups = new Set(this.of === 'key' ? this.groups() : []);
    for (const path of files) {
      for (const used of this.usedBy(path)) {
        if (!this.isLocal(used) && this.has(used)) files.add(used);
      }
      for (const group of groups) {
        if (group.has(path) && groups.delete(group)) group.forEach((it) => files.add(it));
      }
      if (this.isLocal(path)) continue;
      const users = [
        ...index.filesNaming('file', path),
        ...this.treesUsing((traits) => traits.calls === 'dynamic'),
      ];
      for (const user of users) {
        if (!files.has(user) && this.usedBy(user).includes(path)) files.add(user);
      }
    }
    return files;
  }

  /** Whether a file names the key: itself, in a key set, or in a subtree that shares it. */
  has(path: string): boolean {
    if (!this.having.has(path)) {
      // A provisional answer, so that a cycle of subtrees ends.
      this.having.set(path, false);
      const has =
        this.referencesIn(path).length > 0 ||
        this.usedBy(path).some((used) => !this.isLocal(used) && this.has(used)) ||
        this.underSetEvents().some((group) => group.has(path));
      this.having.set(path, has);
    }
    return this.having.get(path)!;
  }

  /** The files that declare it as a squad key. */
  squadHomes(): string[] {
    const isSquad = ({ name, squad }: KeyDeclaration) => squad === true && name === this.name;
    return this.namers().filter((path) => this.index.declaringAt(path)?.keys.some(isSquad));
  }

  /** The files that read it from other agents with `keyOf`, themselves or through a mapping. */
  readersOfOthers(asked = new Set([this.name])): string[] {
    const { index, name } = this;
    const isReadAs = (theirs: string) =>
      !asked.has(theirs) &&
      new KeyReach(index, theirs).readersOfOthers(asked.add(theirs)).length > 0;
    const mapsRead = ({ node }: Reference) =>
      [...entriesOf(node!, index.setting.signatures.get(node!.type)!, 'keyMap')].some(
        ([theirs, ours]) => ours === name && isReadAs(theirs),
      );
    return this.namers().filter((path) =>
      this.referencesIn(path).some((it) => it.isElsewhere || (it.role === 'maps' && mapsRead(it))),
    );
  }

  /** The trees and key sets that spell the name. */
  namers(): string[] {
    return [...this.index.filesNaming(this.of, this.name)].filter(declares).sort();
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

  /** The trees that have a node of a type whose traits fit. */
  private treesUsing(fits: (traits: NodeTraits) => boolean): string[] {
    const { index } = this;
    const types = [...index.files.catalogue().types.values()].filter((it) => fits(traitsOf(it)));
    return types.flatMap(({ type }) => [...index.filesNaming('type', type)]);
  }

  /** Where a file names it as its own. */
  private referencesIn(path: string): Reference[] {
    if (!this.index.namesIn(path, this.of).has(this.name)) return [];
    const isOwn = (it: Reference) =>
      it.of === this.of && it.name === this.name && it.tree === undefined;
    if (!this.found.has(path)) this.found.set(path, this.index.referencesIn(path, isOwn));
    return this.found.get(path)!;
  }

  private isLocal(path: string): boolean {
    const keys = this.index.files.get('tree', path)?.keys ?? [];
    return this.of === 'key' && keys.some((key) => key.name === this.name && key.local);
  }

  /** Its key sets, and the trees that it calls without mapping the key or giving it a value. */
  private usedBy(path: string): readonly string[] {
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
      const sets = this.index.declaringAt(path)?.uses?.flatMap((it) => normalisePath(it) ?? []);
      this.calls.set(path, [...new Set([...(sets ?? []), ...called])]);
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

  /** Groups of files within which the name is one key, whether or not they call each other. */
  private groups(): ReadonlySet<string>[] {
    // Squad keys and `keyOf` go by name, between agents on any trees.
    const isReadElsewhere = this.readersOfOthers().length > 0;
    const everywhere = isReadElsewhere ? this.namers().filter((it) => this.has(it)) : [];
    const groups = [everywhere, this.squadHomes(), ...this.broadcasts()];
    return [...groups.map((paths) => new Set(paths)), ...this.underSetEvents()];
  }

  /** For each key set with an event that names it: all above that set, since no call maps an event's keys. */
  private underSetEvents(): readonly ReadonlySet<string>[] {
    const isInEvent = (it: Reference) => it.of === 'key' && it.member?.[0] === 'events';
    return (this.unmapped ??= this.namers()
      .filter((path) => fileKind(path) === 'keySet' && this.referencesIn(path).some(isInEvent))
      .map((set) => new Set([...this.index.filesUsing([set])].filter(declares))));
  }

  /** A Broadcast copies keys by name to the agents that it tells of its event. */
  private broadcasts(): string[][] {
    const { index, name } = this;
    const { types } = index.files.catalogue();
    const sends = (traits: NodeTraits) => traits.event === 'sendsToOthers';
    const isCarried = (it: Reference) =>
      it.name === name &&
      it.member?.[1] === 'keys' &&
      sends(traitsOf(types.get(it.node?.type ?? '')));
    return this.treesUsing(sends).flatMap((sender) =>
      index.referencesIn(sender, isCarried).map(({ node }) => {
        const naming = [...index.filesNaming('event', String(node!.params?.event))];
        const sets = naming.filter((path) => fileKind(path) === 'keySet');
        const hearing = [...naming, ...index.filesUsing(sets)];
        return [sender, ...hearing.filter((path) => declares(path) && this.has(path))];
      }),
    );
  }
}
