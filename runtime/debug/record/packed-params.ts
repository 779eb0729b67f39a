import type { ParamSpec, ParamSpecs } from '../../document/signature';
import type { Params } from '../../document/tree';
import { isKeyArg } from '../../linker/args';
import type { KeyArg, PackedArg, PackedBranch, PackedExpression } from '../../pack/format';
import type { PackedFactor, PackedTransition, PackedTree } from '../../pack/format';

/** A node's parameters as its file would have them, for a tree whose file the editor lacks. */
export function unpackParams(tree: PackedTree, node: PackedBranch, specs: ParamSpecs): Params {
  function keyName({ key, name }: KeyArg): string {
    for (let call = tree.calls[node.call ?? -1]; call; call = tree.calls[call.call ?? -1]) {
      name ??= call.keys.find((alias) => alias.key === key)?.name;
    }
    return name ?? tree.keys[key]!.name;
  }

  function stateId(child: number | undefined): string {
    const branch = child === undefined ? undefined : node.children![child]!;
    return branch ? (branch.state ?? branch.id) : '*';
  }

  function unpack(arg: PackedArg, spec: ParamSpec): unknown {
    switch (spec.type) {
      case 'key':
        return keyName(arg as KeyArg);
      case 'keys':
        return (arg as KeyArg[]).map(keyName);
      case 'expression':
        return (arg as PackedExpression).source;
      case 'transitions':
        return (arg as PackedTransition[]).map(({ from, to, on, when, after }) => {
          return { from: stateId(from), to: stateId(to), on, when: when?.source, after };
        });
      case 'scores':
        return (arg as PackedFactor[]).map((it) => ({ ...it, expression: it.expression.source }));
      default:
        return isKeyArg(arg) ? { key: keyName(arg) } : arg;
    }
  }

  const given = Object.entries(specs).filter(([name]) => Object.hasOwn(node.args, name));
  return Object.fromEntries(given.map(([name, spec]) => [name, unpack(node.args[name]!, spec)]));
}
