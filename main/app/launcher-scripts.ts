import { shellCommand } from '../git/drivers';

const CHCP = String.raw`"%SystemRoot%\System32\chcp.com"`;

/** The user's folder, which is where most accents are, goes by its variable. That works with no console too. */
function batchWord(word: string): string {
  const { USERPROFILE } = process.env;
  const home = USERPROFILE && word.startsWith(USERPROFILE) ? USERPROFILE : '';
  return `"${home && '%USERPROFILE%'}${word.slice(home.length).replaceAll('%', '%%')}"`;
}

/**
 * A prompt waits for a batch file, and not for a program that has windows. It reads the file, and shows
 * what Electron prints, in the console's code page. So that is UTF-8 for as long as the command runs.
 */
function batchFile(words: readonly string[]): string {
  const command = words.map(batchWord).join(' ');
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    // The answer is such as "Active code page: 437", or in German "Aktive Codepage: 850."
    `for /f "tokens=2 delims=:." %%p in ('${CHCP} ^<nul') do set "ESPALIER_PAGE=%%p"`,
    `${CHCP} 65001 <nul >nul`,
    `${command} %*`,
    'set "ESPALIER_EXIT=%ERRORLEVEL%"',
    `${CHCP} %ESPALIER_PAGE% <nul >nul`,
    'exit /b %ESPALIER_EXIT%',
    '',
  ].join('\r\n');
}

/** macOS runs a download from a hidden copy that ends with it, until the user has moved the app. */
export function isTemporaryCopy(executable: string, platform = process.platform): boolean {
  return platform === 'darwin' && executable.includes('/AppTranslocation/');
}

/** The scripts that run a command with their own arguments added, by file name. Git runs the first on every system. */
export function launcherScripts(
  words: readonly string[],
  platform = process.platform,
): Record<string, string> {
  return {
    espalier: `#!/bin/sh\nexec ${shellCommand(words)} "$@"\n`,
    ...(platform === 'win32' && { 'espalier.cmd': batchFile(words) }),
  };
}
