import { computed, onBeforeUnmount, onMounted, shallowRef, watch, type Ref } from 'vue';
import { encloses, grown, type Box, type Vector } from '../../../runtime/project/layout/cards';
import { cardsIn, type Scene } from '../../../runtime/project/layout/scene';
import { motionOf } from '../../shell/scrolling/scrolling';
import {
  attending,
  CARD_ZOOM,
  centredOn,
  centreOf,
  fitted,
  following,
  isUnderCorner,
  MAX_ZOOM,
  minZoomFor,
  raising,
  reading,
  scaleAt,
  showing,
  toWorld,
  viewOf,
  zoomedTo,
  type Camera,
  type Size,
  type Viewport,
} from '../geometry/camera';
import { opening } from '../geometry/opening';

/** Cards are drawn this many pixels beyond the view, so that most frames of a pan mount none. */
const OVERSCAN = 120;

export type ViewCamera = ReturnType<typeof useCamera>;

interface Owner {
  /** Where to start, instead of on the tree's top levels. */
  readonly remembered: Camera | undefined;
  corner(): Size;
  /** Called before the camera opens by itself, and may change what is folded. */
  prepare(size: Size): void;
}

/** The view's camera. It opens once the element has a size, which in a hidden tab is later. */
export function useCamera(
  element: Readonly<Ref<HTMLElement | null>>,
  scene: Readonly<Ref<Scene>>,
  { remembered, corner, prepare }: Owner,
) {
  const measured = shallowRef<Size>({ width: 0, height: 0 });
  const size = computed((): Size => ({ ...measured.value, corner: corner() }));
  const camera = shallowRef<Camera>(remembered ?? { x: 0, y: 0, zoom: 1, zoomY: 1 });
  const ready = computed(() => size.value.width > 0);

  const framed = shallowRef<{ camera: Camera; by(): Camera }>();
  /** How the camera was framed, until it is moved. It is framed so again when a pane opens beside it. */
  const framing = computed(() =>
    framed.value?.camera === camera.value ? framed.value : undefined,
  );

  function frame(by: () => Camera) {
    camera.value = by();
    framed.value = { camera: camera.value, by };
  }

  function measure() {
    const { clientWidth: width, clientHeight: height } = element.value!;
    const before = size.value;
    if (!width || !height || (width === before.width && height === before.height)) return;
    measured.value = { width, height };
    if (before.width > 0) {
      if (framing.value) frame(framing.value.by);
      // Otherwise the middle stays the middle.
      else if (width !== before.width) panBy(Math.round((width - before.width) / 2), 0);
      return;
    }
    // The tree may have been moved since, in another checkout.
    const useless = !remembered || cardsIn(scene.value, view.value).length === 0;
    if (useless) {
      prepare(size.value);
      frame(() => opening(scene.value, size.value));
    }
  }
  watch(corner, () => framing.value && frame(framing.value.by));
  const observer = new ResizeObserver(measure);
  onMounted(() => {
    measure();
    observer.observe(element.value!);
  });
  onBeforeUnmount(() => observer.disconnect());

  const view = computed(() => viewOf(camera.value, size.value));
  const minZoom = computed(() => minZoomFor(scene.value, size.value));
  const detailed = computed(() => camera.value.zoom >= CARD_ZOOM);

  /** The part of the tree that is drawn: it follows the view in steps. */
  const region = shallowRef(view.value);
  watch(
    view,
    (box) => {
      const margin = OVERSCAN / camera.value.zoom;
      if (encloses(region.value, box) && encloses(grown(box, 3 * margin), region.value)) return;
      region.value = grown(box, margin);
    },
    { flush: 'sync' },
  );

  function panBy(dx: number, dy: number) {
    camera.value = { ...camera.value, x: camera.value.x + dx, y: camera.value.y + dy };
  }

  const scaleFor = (zoom: number) => scaleAt(zoom, scene.value.bounds, size.value);

  function zoomTo(wanted: number, about = { x: size.value.width / 2, y: size.value.height / 2 }) {
    const zoom = Math.min(MAX_ZOOM, Math.max(minZoom.value, wanted));
    camera.value = zoomedTo(camera.value, scaleFor(zoom), about);
  }

  function scroll(event: WheelEvent) {
    const motion = motionOf(event);
    if ('pan' in motion) panBy(...motion.pan);
    else zoomTo(camera.value.zoom * motion.zoom, locate(event));
  }

  /** From the overview, `close` zooms in. */
  function show(box: Box, close = true) {
    if (ready.value) camera.value = (close ? reading : showing)(camera.value, box, size.value);
  }

  function fit(box?: Box) {
    if (!ready.value) return;
    frame(() => fitted(box ?? scene.value.bounds, size.value, box ? undefined : scene.value.shown));
  }

  /** Makes up for the tree having moved this far under the camera. */
  function keepStill(dx: number) {
    const by = framing.value?.by;
    panBy(-Math.round(dx * camera.value.zoom), 0);
    if (by) framed.value = { camera: camera.value, by };
  }

  /** Brings a path into view, unless the camera has been moved by hand. Without one it goes back. */
  function attend(to?: { readonly path: Box; readonly end: Box }) {
    if (!framing.value) return;
    const { by } = framing.value;
    camera.value = to ? attending(camera.value, to.path, to.end, size.value) : by();
    framed.value = { camera: camera.value, by };
  }

  function locate({ clientX, clientY }: MouseEvent): Vector {
    const { left, top } = element.value!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  return {
    camera,
    ready,
    /** Nothing while the camera is where it would open or fit by itself. */
    chosenCamera: computed(() => (framing.value ? undefined : camera.value)),
    view,
    region,
    minZoom,
    detailed,
    panBy,
    zoomTo,
    scroll,
    follow: (to: Viewport) => (camera.value = following(camera.value, to, scaleFor(to.zoom))),
    centreOn: (at: Vector) => (camera.value = centredOn(at, camera.value, size.value)),
    show,
    raise: (box: Box) => (camera.value = raising(camera.value, box, size.value)),
    fit,
    attend,
    keepStill,
    isUnderCorner: (box: Box) => isUnderCorner(camera.value, size.value, box),
    locate,
    size: () => size.value,
    centre: () => centreOf(view.value),
    toWorld: (pixel: Vector) => toWorld(camera.value, pixel),
  };
}
