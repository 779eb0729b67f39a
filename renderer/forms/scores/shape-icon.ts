import { h, type FunctionalComponent } from 'vue';
import type { Curve } from '../../../runtime/document/scores';

/** A small picture of a curve that runs from 0 to 1 both ways, for a menu. */
export function shapeIcon(shape: Curve): FunctionalComponent {
  const points = shape.map(([x, y]) => `${1 + x * 14},${13 - y * 10}`).join(' ');
  const stroke = { fill: 'none', stroke: 'var(--accent)', 'stroke-width': 1.5 };
  return () =>
    h('svg', { viewBox: '0 0 16 16', width: 15, height: 15 }, [
      h('polyline', { points, ...stroke, 'stroke-linejoin': 'round', 'stroke-linecap': 'round' }),
    ]);
}
