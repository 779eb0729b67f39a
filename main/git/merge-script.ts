/** Ends a file that a merge by line left with no markers, so that it cannot pass for merged. */
export const UNMERGED_NOTICE = [
  '<<<<<<< Espalier could not merge this file, so it may lack their changes or mix them up.',
  '=======',
  '>>>>>>> Press Merge again in the app, or compare it with both sides and delete these three lines.',
];

/**
 * The shell script that git runs to merge a file, with `%O`, `%A` and `%B` for its copies of the base,
 * ours and theirs. Git takes whatever `%A` holds in the end, and an exit code cannot tell a conflict
 * from a command that never started. So `%A` is first merged by line and marked, and only a result
 * that `command` has really written replaces that.
 */
export function mergeScript(command: string): string {
  const notice = UNMERGED_NOTICE.map((line) => `'${line}'`).join(' ');
  return [
    'cp %A %A.ours && git merge-file -q -L ours -L base -L theirs %A %O %B',
    `grep -q '^<<<<<<< ' %A || printf '%%s\\n' '' ${notice} >> %A`,
    `${command.replaceAll('%', '%%')} merge --path %P --output %A.merged -- %O %A.ours %B`,
    'code=$?',
    'rm -f %A.ours',
    'if test -s %A.merged && mv -f %A.merged %A; then exit $((code != 0)); fi',
    `printf '%%s was merged by line instead. If Espalier has moved, run espalier git-setup again.\\n' %P >&2`,
    'exit 1',
  ].join('; ');
}
