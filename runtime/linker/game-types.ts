import type { NodeSignature } from '../document/signature';
import type { NodeType } from '../nodes/node-type';
import { sharedParams } from '../nodes/shared-params';
import type { PackedType } from '../pack/format';

// The node types that a game supplies, on their way into a pack and out of it.

export function packedTypeOf({
  type,
  kind,
  params,
  script,
}: NodeSignature & { script?: string }): PackedType {
  const own = Object.entries(params).filter(([name]) => !Object.hasOwn(sharedParams(kind), name));
  return {
    name: type,
    kind: kind as PackedType['kind'],
    params: own.map(([name, spec]) => ({ name, ...spec })),
    script,
  };
}

export function signatureOf({ name, kind, params }: PackedType): NodeSignature {
  const own = Object.fromEntries(params.map(({ name, ...spec }) => [name, spec]));
  return {
    type: name,
    kind,
    params: { ...(own as NodeSignature['params']), ...sharedParams(kind) },
  };
}

/** For a template that is only looked at, as a debugger does, and never run. */
export function inertType(packed: PackedType): NodeType {
  const build = () => ({ tick: () => 'failure' as const, test: () => false, run() {} });
  return { ...signatureOf(packed), build } as NodeType;
}
