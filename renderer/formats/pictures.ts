import { fileStem } from '../../runtime/document/paths';
import { markdownOf } from '../../runtime/project/render/markdown';
import { pictureOf, type Picture } from '../../runtime/project/render/svg';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { toast } from '../ui/toasts';

/** By the ending of its files, what each form is called. */
export const RENDER_FORMS = { svg: 'SVG', png: 'PNG', md: 'a Markdown outline' } as const;

export type RenderForm = keyof typeof RENDER_FORMS;

/** Twice the size, for dense screens, unless that is more than a canvas or a viewer can hold. */
const PNG = { scale: 2, leastScale: 0.75, mostSide: 16_384, mostPixels: 64e6 };

/** Writes a tree as the designer sees it, unsaved edits included, to a file of their choice. */
export async function exportRendered(path: string, form: RenderForm): Promise<void> {
  useDocuments().flush();
  await useProject().loaded();
  const tree = useDocuments().get('tree', path);
  if (!tree) throw new Error(`Mend ${path} first.`);
  const [name, { guides }] = [fileStem(path), useCatalogue()];
  const picture = form === 'md' ? undefined : pictureOf(name, tree, guides);
  const text = picture?.svg ?? markdownOf(name, tree, guides);
  const bytes = picture && form === 'png' ? await pngOf(picture) : new TextEncoder().encode(text);
  const saved = await request('export.saveRendered', name, form, bytes);
  if (saved) toast(`Exported ${saved}.`);
}

async function pngOf({ svg, width, height }: Picture): Promise<Uint8Array> {
  const byArea = Math.sqrt(PNG.mostPixels / (width * height));
  const scale = Math.min(PNG.scale, PNG.mostSide / Math.max(width, height), byArea);
  if (scale < PNG.leastScale) {
    throw new Error('This tree is too large for a PNG that can be read. Export it as SVG.');
  }
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
