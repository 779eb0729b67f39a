import type { TeamParam } from '../../document/node-types';
import { literalTypeOf, numberFault, typeOfLiteral } from '../../document/signature';
import type { NodeKind, ParamSpec, ParamSpecs } from '../../document/signature';
import { axesOf, describeType, fitsType } from '../../expression/values';

/** A composite or decorator borrows a built-in's behaviour; the rest run code, a script or a stand-in. */
export function playsAsBuiltIn(kind: NodeKind): kind is 'composite' | 'decorator' {
  return kind === 'composite' || kind === 'decorator';
}

/** A default that does not fit is left out, so a type with a fault still shows in the editor. */
export function specsOf(params: readonly TeamParam[]): ParamSpecs {
  return Object.fromEntries(
    params.map((param) => {
      const spec = bareSpec(param);
      const hasDefault = param.default !== undefined && !defaultFault(param);
      return [param.name, hasDefault ? ({ ...spec, default: param.default } as ParamSpec) : spec];
    }),
  );
}

function bareSpec(param: TeamParam): ParamSpec {
  const { type, of = '', optional, min, max, options, access, accepts } = param;
  switch (type) {
    case 'number':
    case 'int':
      return { type: 'number', integer: type === 'int', min, max, optional };
    case 'bool':
      return { type, default: false };
    case 'text':
    case 'tree':
      return { type, optional };
    case 'enum':
      return { type: 'literal', declared: { type, of }, optional };
    case 'list':
      return { type: 'literal', declared: { type, of }, default: [] };
    case 'choice':
      return { type, options: options ?? [], default: options?.[0] ?? '' };
    case 'vec2':
    case 'vec3':
      return { type: 'vector', size: axesOf(type)!, optional };
    case 'key':
      return {
        type,
        access: access ?? 'read',
        accepts: accepts?.length ? accepts : undefined,
        optional,
      };
  }
}

/** Why a parameter's default does not fit, completing "must be ..."; nothing when it does. */
export function defaultFault(param: TeamParam): string | undefined {
  const [spec, value] = [bareSpec(param), param.default];
  if (value === undefined) return undefined;
  if (spec.type === 'number')
    return typeof value === 'number' ? numberFault(spec, value) : 'a number';
  if (param.type === 'key') return 'left out, since each node names its own key';
  if (param.type === 'choice') {
    return param.options?.includes(value as string) ? undefined : 'one of its options';
  }
  const type = spec.type === 'literal' ? typeOfLiteral(spec) : literalTypeOf(param.type)!;
  return fitsType(value, type) ? undefined : describeType(type);
}
