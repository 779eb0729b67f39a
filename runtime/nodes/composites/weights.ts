import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { Site } from '../node-type';

/** The weights of a composite's children. */
export class Weights {
  private readonly values: Float64Array;
  private readonly bound: { readonly child: number; readonly key: Slot }[];

  constructor(children: Site['children']) {
    this.values = Float64Array.from(children, ({ weight }) => weight.constant);
    this.bound = children.flatMap(({ weight: { key } }, child) => (key ? { child, key } : []));
  }

  /** As they are for this agent now, never negative or NaN. The next call overwrites them. */
  read(run: Run): Float64Array {
    const { values, bound } = this;
    for (let i = 0; i < bound.length; i++) {
      const { child, key } = bound[i]!;
      run.load(key, values, child);
      if (!(values[child]! > 0)) values[child] = 0;
    }
    return values;
  }
}
