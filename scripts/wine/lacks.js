// What Wine 8 lacks, and so which tests fail under it through no fault of Espalier's. They still run,
// and each failure is printed under its reason. `fails` is given a test's `name` and what it `said`.

const named =
  (...parts) =>
  ({ name }) =>
    parts.some((part) => name.includes(part));
const saying =
  (pattern) =>
  ({ said }) =>
    pattern.test(said);

export const LACKS = [
  {
    reason: 'The prefix has no Git for Windows, and Wine cannot pipe to the git of Linux.',
    fails: (test) =>
      saying(/spawn(Sync)? git ENOENT/)(test) ||
      named('git-setup outside a repository says so', '--compare-head is a wrong call')(test),
  },
  {
    // copy-for-junction.ts spares the tests that only need the package.
    reason: 'Wine makes no junctions.',
    fails: saying(/ENOTSUP.*symlink/),
  },
  {
    reason: 'Wine says that it has made a symbolic link, and makes none.',
    fails: named(
      'a link is read only if it leads to a file of the project',
      'no request reaches door/',
      'no request reaches link.lua',
      'only the kinds of file that a project has are written',
      'a link is not moved to where it would lead nowhere',
      'saving through a link keeps the link',
      'a journal that came with a project reaches nothing',
      'a link stays a link',
      'an include or a script path reads nothing but trees and scripts',
    ),
  },
  {
    reason: 'Wine ignores a rename that changes only letter case.',
    fails: named('a name may change in letter case alone'),
  },
  {
    reason: "Wine's cmd reads a batch file in the OEM code page, whatever chcp has set.",
    fails: named("launcher reaches a program in Büro, outside the user's folder"),
  },
];
