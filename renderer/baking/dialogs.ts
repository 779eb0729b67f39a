import { normalisePath } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { packPathFault } from '../../runtime/project/bake/setting';
import { useCommands } from '../shell/commands';
import { useDocuments } from '../shell/documents';
import { changeSettings } from '../shell/project-settings';
import { ask, askText, type ChoiceQuestion } from '../ui/ask';
import { useBaking } from './store';

const MOST_ERRORS_LISTED = 5;

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export async function choosePackPath(): Promise<void> {
  const { setting } = useBaking();
  const path = await askText({
    title: 'Bake a pack on every save',
    label: 'The pack’s file, from the project folder',
    value: setting?.out ?? 'build/ai.pack',
    confirm: 'Bake',
    validate: (text) => (text ? packPathFault(text) : 'Give it a name.'),
    hint: () => 'It holds all the trees, compiled, for a game to load.',
  });
  if (path === undefined) return;
  const out = normalisePath(path)!;
  await changeSettings({ bake: setting?.names === false ? { out, names: false } : out });
  useBaking().bakeNow();
}

type Account = ChoiceQuestion<'Bake now' | 'Show problems' | 'Close'>;

/** Which pack the file holds, and what there is to do about it. */
function account(out: string): Account {
  const { standing, writtenAt } = useBaking();
  const written = writtenAt === undefined ? '' : `It was written on ${when.format(writtenAt)}.`;
  if (standing?.is === 'refused') {
    const { errors } = standing;
    const until = `${counted(errors.length, 'error')} in the saved files`;
    return {
      title: written ? `${out} is the last good pack` : `${out} cannot be baked`,
      message: written
        ? `${written} It stays as it is, because of ${until}.`
        : `There ${errors.length === 1 ? 'is' : 'are'} ${until}.`,
      items: errors.slice(0, MOST_ERRORS_LISTED).map(({ file, message }) => `${file}: ${message}`),
      choices: ['Show problems', 'Close'],
    };
  }
  if (standing?.is === 'failed')
    return {
      title: `${out} could not be baked`,
      message: standing.reason,
      choices: ['Bake now', 'Close'],
    };
  if (standing?.is === 'behind') {
    return {
      title: written ? `${out} is out of date` : `${out} has not been baked`,
      message: `${written} The next save will bake it.`,
      choices: ['Bake now', 'Close'],
    };
  }
  const { length } = useDocuments().unsaved;
  const lacking = length > 0 ? ` It lacks the unsaved edits in ${counted(length, 'file')}.` : '';
  return { title: `${out} is up to date`, message: written + lacking, choices: ['Close'] };
}

export async function showPack(): Promise<void> {
  const baking = useBaking();
  await baking.settled();
  if (!baking.setting) return;
  const answer = await ask({ ...account(baking.setting.out), noCancel: true });
  if (answer === 'Bake now') baking.bakeNow();
  else if (answer === 'Show problems') await useCommands().run('problems.show');
}
