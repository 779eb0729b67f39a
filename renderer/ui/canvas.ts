import { readonly, ref } from 'vue';

const current = ref(devicePixelRatio);

/** A move to another screen changes no size, so only a query about the present density tells of it. */
function followDensity(): void {
  current.value = devicePixelRatio;
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener('change', followDensity, { once: true });
}
followDensity();

/** The screen's pixels to one of the page's. */
export const density = readonly(current);

/** Sizes a canvas for the screen's density and clears it. An effect that calls it follows `density`. */
export function cleared(canvas: HTMLCanvasElement, width: number, height: number) {
  const scale = density.value;
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const context = canvas.getContext('2d')!;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
