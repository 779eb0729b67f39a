import { ask } from '../ui/ask';

/** Lists what an edit cannot keep, and resolves to whether the designer wants it all the same. */
export async function askDespite(label: string, caveats: readonly string[]): Promise<boolean> {
  const answer = await ask({
    title: `${label} anyway?`,
    message: 'This edit cannot keep all that the tree does:',
    items: caveats,
    choices: [label],
  });
  return answer !== undefined;
}
