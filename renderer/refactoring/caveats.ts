import { ask } from '../ui/ask';

/** Whether the designer wants an edit in spite of what it cannot keep. With no caveat, nothing is asked. */
export async function agreesDespite(label: string, caveats: readonly string[]): Promise<boolean> {
  if (caveats.length === 0) return true;
  const answer = await ask({
    title: `${label} anyway?`,
    message: 'This edit cannot keep everything as it is:',
    items: caveats,
    choices: [label],
  });
  return answer !== undefined;
}
