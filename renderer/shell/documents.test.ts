import fc from 'fast-check';
import { createPinia, setActivePinia } from 'pinia';
import { expect, test, vi } from 'vitest';
import { nextTick } from 'vue';
import { TypedEdit } from '../ui/typed-edit';
import { useDocuments } from './documents';
import { useFeatures } from './features';
import { useProject } from './project';

const PATH = 'a.bt.json';

/** One file, whose text is its own stamp. */
const disk = vi.hoisted(() => ({ text: undefined, told: undefined, writes: 0 }));

vi.mock('./host', () => {
  const file = (text) => ({ path: 'a.bt.json', stamp: text, text, problems: [] });
  return {
    async request(name, _path, text, stamp) {
      if (name === 'files.save') {
        if (![undefined, stamp, text].includes(disk.text)) return 'changed';
        disk.writes++;
        return file((disk.text = disk.told = text));
      }
      const before = disk.told;
      const now = (disk.told = disk.text);
      return {
        folders: [],
        projects: [],
        leftOut: [],
        readOnly: [],
        unread: [],
        changed: now !== undefined && now !== before ? [file(now)] : [],
        removed: now === undefined && before !== undefined ? ['a.bt.json'] : [],
      };
    },
  };
});

/** A number in a box. Writing drops the box's other members, as it drops defaults. */
const codec = {
  read: (text) =>
    /\d/.test(text)
      ? { document: { n: Number(/\d+/.exec(text)[0]) }, problems: [] }
      : { problems: [{ severity: 'error', message: 'No number.' }] },
  write: ({ n }) => String(n),
};

async function start(text) {
  setActivePinia(createPinia());
  Object.assign(disk, { text, told: undefined, writes: 0 });
  useFeatures().all = [{ editors: [{ kind: 'tree', codec }] }];
  await useProject().sync();
  const documents = useDocuments();
  documents.open(PATH);
  return documents;
}

async function changeOnDisk(text) {
  disk.text = text;
  await useProject().sync();
  await nextTick();
}

test('a file is not rewritten for a difference that saving would drop', async () => {
  const documents = await start(' 1 ');
  documents.edit(PATH, 'Edit', (it) => ({ ...it, dropped: true }));
  await documents.write(PATH);
  expect([disk.writes, documents.isDirty(PATH)]).toEqual([0, false]);
});

test('an edit made while a save is under way stays unsaved', async () => {
  const documents = await start('1');
  documents.edit(PATH, 'Edit', () => ({ n: 2 }));
  const saving = documents.write(PATH);
  await Promise.resolve();
  documents.edit(PATH, 'Edit', () => ({ n: 3 }));
  await saving;
  expect([disk.text, documents.isDirty(PATH)]).toEqual(['2', true]);
});

test('a file that cannot be read takes no edit meant for a document', async () => {
  const documents = await start('damaged');
  expect(documents.get('tree', PATH)).toBeUndefined();
  expect(() => documents.edit(PATH, 'Edit', () => ({ n: 1 }))).toThrow('cannot be read');
});

test('edits outlive a file that turns unreadable, and only an answer replaces it', async () => {
  const documents = await start('1');
  documents.edit(PATH, 'Edit', () => ({ n: 2 }));
  await changeOnDisk('<<<<<<< conflict');
  expect(await documents.write(PATH)).toBe(false);
  expect([disk.text, documents.get('tree', PATH)]).toEqual(['<<<<<<< conflict', { n: 2 }]);
  documents.keepEdits(PATH);
  await documents.write(PATH);
  expect(disk.text).toBe('2');
});

test('edits can be merged with a file that went away and came back changed', async () => {
  const documents = await start('1');
  documents.edit(PATH, 'Edit', () => ({ n: 2 }));
  await changeOnDisk(undefined);
  const backup = documents.opened(PATH).backup(PATH);
  await changeOnDisk('5');
  const versions = { base: { n: 1 }, ours: { n: 2 }, theirs: { n: 5 } };
  expect(documents.versionsOf(PATH)).toEqual(versions);
  expect([await documents.write(PATH), disk.text]).toEqual([false, '5']);

  const afterCrash = await start('5');
  afterCrash.restore(backup);
  expect(afterCrash.versionsOf(PATH)).toEqual(versions);
});

test.each(['1', '1\r\n'])(
  'a file that comes back saying the same, as %j, is no clash',
  async (text) => {
    const documents = await start('1');
    documents.edit(PATH, 'Edit', () => ({ n: 2 }));
    await changeOnDisk(undefined);
    await changeOnDisk(text);
    expect([documents.opened(PATH).conflict.value, documents.get('tree', PATH)]).toEqual([
      false,
      { n: 2 },
    ]);
    expect([await documents.write(PATH), disk.text]).toEqual([true, '2']);
  },
);

test('an unedited tab is unsaved while its file is away, and follows the file that comes back', async () => {
  const documents = await start('1');
  await changeOnDisk(undefined);
  expect(documents.unsaved).toEqual([PATH]);
  await changeOnDisk('5');
  expect([documents.unsaved, documents.get('tree', PATH)]).toEqual([[], { n: 5 }]);
});

test('restored work clashes with a file that has changed since', async () => {
  const documents = await start('5');
  documents.restore({ path: PATH, text: '{"n":2}', stamp: '1' });
  await nextTick();
  expect([documents.get('tree', PATH), documents.opened(PATH).conflict.value]).toEqual([
    { n: 2 },
    true,
  ]);
  expect(await documents.write(PATH)).toBe(false);
});

test('restored work can be merged with a file that has changed since', async () => {
  const documents = await start('1');
  documents.edit(PATH, 'Edit', () => ({ n: 2 }));
  const backup = documents.opened(PATH).backup(PATH);
  const later = await start('5');
  later.restore(backup);
  await nextTick();
  expect(later.versionsOf(PATH)).toEqual({ base: { n: 1 }, ours: { n: 2 }, theirs: { n: 5 } });
});

test('whatever happens on either side, neither side’s work is lost unasked', async () => {
  const step = fc.constantFrom(
    'edit',
    'undo',
    'save',
    'theirs',
    'unseen',
    'delete',
    'keep',
    'reload',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25, size: 'max' }), async (steps) => {
      const documents = await start('0');
      const mine = () => documents.get('tree', PATH).n;
      /** The texts on disk that the user has had before them, or has agreed to replace. */
      const known = new Set(['0', undefined]);
      /** Whether the tab holds an edit that the disk never had. */
      let atStake = false;
      let next = 1;

      for (const name of steps) {
        const [before, onDisk] = [mine(), disk.text];
        if (name === 'edit') documents.edit(PATH, 'Edit', () => ({ n: next++ }));
        else if (name === 'undo') documents.undo(PATH);
        else if (name === 'save') await documents.write(PATH);
        else if (name === 'theirs') await changeOnDisk(String(next++));
        else if (name === 'unseen') disk.text = String(next++);
        else if (name === 'delete') await changeOnDisk(undefined);
        else if (name === 'reload') documents.reload(PATH);
        else if (documents.opened(PATH).conflict.value) {
          documents.keepEdits(PATH);
          known.add(disk.told);
        }
        await nextTick();

        if (name === 'save' && disk.text !== onDisk) expect(known).toContain(onDisk);
        if (atStake && !['edit', 'undo', 'reload'].includes(name)) expect(mine()).toBe(before);
        if (!documents.isDirty(PATH) && !documents.opened(PATH).conflict.value) {
          expect(String(mine())).toBe(disk.told);
        }
        known.add(String(mine()));
        atStake = name === 'edit' || (atStake && mine() === before && disk.text !== String(before));
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

async function startTyping() {
  const documents = await start('1');
  const typing = new TypedEdit();
  const type = (...numbers) =>
    numbers.forEach((n) => typing.run(() => documents.edit(PATH, 'Type', () => ({ n }))));
  return { documents, typing, type, now: () => documents.get('tree', PATH).n };
}

test('typing reaches the document at once, and is one undo step', async () => {
  const { documents, typing, type, now } = await startTyping();
  type(12, 123);
  expect([now(), documents.unsaved]).toEqual([123, [PATH]]);
  typing.end('commit');
  type(1234);
  typing.end('commit');
  documents.undo(PATH);
  expect(now()).toBe(123);
  documents.undo(PATH);
  expect(now()).toBe(1);
});

test('cancelled typing leaves no step, and keeps what could be redone', async () => {
  const { documents, typing, type, now } = await startTyping();
  documents.edit(PATH, 'Other', () => ({ n: 2 }));
  documents.undo(PATH);
  type(12, 123);
  typing.end('cancel');
  expect([now(), documents.unsaved]).toEqual([1, []]);
  documents.redo(PATH);
  expect(now()).toBe(2);
});

test('typing goes on after another edit has come between', async () => {
  const { documents, typing, type, now } = await startTyping();
  type(12);
  documents.edit(PATH, 'Other', () => ({ n: 2 }));
  type(23);
  expect(now()).toBe(23);
  typing.end('cancel');
  expect(now()).toBe(2);
});

test('a file is no document of another kind', async () => {
  const documents = await start('1');
  const read = (kind) => [documents.get(kind, PATH), documents.saved(kind, PATH)];
  expect(read('tree')).toEqual([{ n: 1 }, { n: 1 }]);
  expect(read('scene')).toEqual([undefined, undefined]);
});
