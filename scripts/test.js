// Installs what is missing and runs every check.
import { spawn } from 'node:child_process';
import { whyNoCpp } from './cpp/tools.js';
import { whyNoDotnet } from './csharp/sdk.js';
import { hasDisplay } from './setup/display.js';
import { findElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { main, ROOT, run } from './setup/run.js';
import { ensureCompiler, ensureSystemPackages } from './setup/system.js';

/** Keeps a script's output until it ends, so that two can run side by side. */
function runQuietly(script) {
  const child = spawn(`npm run --silent ${script}`, { cwd: ROOT, shell: true });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
  return new Promise((settle, fail) => {
    child.on('error', fail).on('close', (status) => {
      console.log(`\n== ${script}\n${said}`.trimEnd());
      if (status === 0) settle();
      else fail(new Error(`Failed: npm run ${script}`));
    });
  });
}

function runAloud(...script) {
  console.log(`\n== ${script.join(' ')}`);
  run('npm', ['run', '--silent', ...script]);
}

async function inTurn(...scripts) {
  for (const script of scripts) await runQuietly(script);
}

await main(async () => {
  ensurePackages();
  try {
    ensureCompiler();
  } catch (error) {
    console.error(error.message);
  }
  for (const why of [whyNoCpp(), whyNoDotnet()])
    if (why) process.on('exit', () => console.log(`\nLeft out: ${why}`));
  // The example is checked against the built library, as any game is.
  await Promise.all([
    inTurn('format:check', 'lint', 'build', 'typecheck:example'),
    inTurn('typecheck'),
  ]);
  runAloud('test:unit');
  if (hasDisplay()) return runAloud('test:e2e');

  // With a virtual display each, the packages are built and installed while the app is tested.
  ensureSystemPackages(findElectron(), { virtualDisplay: true });
  const shipped = runQuietly('test:e2e -- --project shipped');
  try {
    runAloud('test:e2e', '--', '--project', 'app');
  } finally {
    await shipped;
  }
});
