import { z } from 'zod';
import { normalisePath } from '../../runtime/document/paths';
import type { EditorRequests, NativeMenuItem, WindowRequests, WorkspaceRequests } from './contract';

type Checks<R> = {
  [Name in keyof R]: R[Name] extends (...args: infer A) => unknown ? z.ZodType<A> : never;
};

const none = z.tuple([]);
const short = z.string().max(4096);
const folder = short.refine((path) => normalisePath(path) === path, 'not a path in the project');
const path = folder.min(1);

const menuItem: z.ZodType<NativeMenuItem> = z.strictObject({
  label: short,
  id: short.optional(),
  accelerator: short.optional(),
  enabled: z.boolean().optional(),
  checked: z.boolean().optional(),
  items: z.lazy(() => z.array(menuItem.nullable()).max(200)).optional(),
});

const place = z.object({
  node: short.optional(),
  member: z.array(z.union([short, z.number()])).optional(),
  line: z.number().optional(),
  column: z.number().optional(),
});

export const WINDOW_ARGUMENTS: Checks<WindowRequests> = {
  'window.setMenu': z.tuple([z.array(menuItem).max(20)]),
  'window.editText': z.tuple([
    z.enum(['undo', 'redo', 'cut', 'copy', 'paste', 'delete', 'selectAll']),
  ]),
  'window.zoom': z.tuple([z.enum(['in', 'out', 'reset'])]),
  'window.toggleFullScreen': none,
  'app.quit': none,
  'manual.open': z.tuple([short.optional()]),
  'manual.close': none,
};

export const WORKSPACE_ARGUMENTS: Checks<WorkspaceRequests> = {
  'window.close': none,
  'debugger.open': none,
  'debugger.connect': none,
  'editor.show': z.tuple([path.optional(), place.optional()]),
  'run.save': z.tuple([short, z.string()]),
  'run.open': none,
  'recording.save': z.tuple([short, z.instanceof(Uint8Array)]),
  'recording.open': none,
};

export const EDITOR_ARGUMENTS: Checks<EditorRequests> = {
  'app.start': none,
  'app.setTheme': z.tuple([z.enum(['system', 'light', 'dark'])]),
  'window.guardClose': none,
  'window.cancelClose': none,
  'window.setEdited': z.tuple([z.boolean()]),
  'project.chooseFolder': none,
  'project.create': none,
  'project.openSample': none,
  'project.openRecent': z.tuple([short]),
  'project.openInner': z.tuple([path]),
  'project.forgetRecent': z.tuple([short]),
  'project.close': none,
  'project.find': none,
  'project.saveElsewhere': z.tuple([z.array(z.strictObject({ path, text: z.string() }))]),
  'files.load': z.tuple([z.array(short)]),
  'files.sync': z.tuple([z.enum(['all', 'touched'])]),
  'files.save': z.tuple([path, z.string(), z.union([short, z.undefined()])]),
  'files.create': z.tuple([path, z.string()]),
  'files.createFolder': z.tuple([path]),
  'files.apply': z.tuple([
    z.object({
      writes: z.array(
        z.object({ path, contents: z.union([z.string(), z.instanceof(Uint8Array)]), stamp: short }),
      ),
      move: z.object({ from: path, to: path }).optional(),
      spareFolders: z.array(path).optional(),
    }),
  ]),
  'files.copy': z.tuple([path, path]),
  'files.trash': z.tuple([path]),
  'files.deleteForGood': z.tuple([path]),
  'files.reveal': z.tuple([folder]),
  'files.checkOut': z.tuple([z.array(path)]),
  'checkOut.setting': none,
  'checkOut.set': z.tuple([
    z
      .string()
      .max(500)
      .regex(/^\P{Cc}*$/u, 'not one line of text'),
  ]),
  'checkOut.stop': none,
  'git.committed': z.tuple([path]),
  'git.head': none,
  'git.unmerged': z.tuple([path]),
  'git.setUp': none,
  'import.list': none,
  'import.choose': none,
  'import.pick': z.tuple([path]),
  'import.drop': z.tuple([z.array(short.min(1, 'that is no file on this computer')).max(5000)]),
  'import.plan': z.tuple([folder, z.boolean()]),
  'import.write': none,
  'import.cancel': none,
  'export.save': z.tuple([z.array(z.strictObject({ path, text: z.string() })).min(1)]),
  'export.saveRendered': z.tuple([short, z.enum(['svg', 'png', 'md']), z.instanceof(Uint8Array)]),
  'backups.list': none,
  'backups.put': z.tuple([
    z.object({
      path,
      text: z.string(),
      stamp: short.optional(),
      base: z.string().optional(),
      typing: z
        .object({
          selection: z.array(z.string()),
          fields: z.array(
            z.object({ labels: z.array(z.string()), index: z.number(), text: z.string() }),
          ),
        })
        .optional(),
    }),
  ]),
  'backups.drop': z.tuple([path]),
  'pack.update': z.tuple([
    path,
    z.instanceof(Uint8Array),
    z.enum(['compare', 'write', 'checkOut']),
  ]),
  'pack.writtenAt': z.tuple([path]),
  'link.listen': z.tuple([z.int().min(1).max(65_535).optional()]),
  'link.read': z.tuple([z.int()]),
  'link.send': z.tuple([z.int(), z.instanceof(Uint8Array)]),
  'link.hangUp': z.tuple([z.int()]),
};
