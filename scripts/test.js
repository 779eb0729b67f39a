// Installs what is missing and runs every check.
import { spawn } from 'node:child_process';
import { whyNoClang, whyNoCpp } from './cpp/tools.js';
import { whyNoDotnet } from './csharp/sdk.js';
import { hasDisplay } from './setup/display.js';
import { findElectron } from './setup/electron.js';
import { ensurePackages } from './setup/packages.js';
import { main, ROOT, run } from './setup/run.js';
import { ensureCompiler, ensureSystemPackages } from './setup/system.js';

/** Runs scripts in turn, and keeps their output until the end, so that others can run beside them. */
function runQuietly(...scripts) {
  const script = scripts.join(' && npm run --silent ');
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
  // The linters would say the same on every system, so only Linux must have them.
  const whyNoLint =
    whyNoCpp() ?? (process.platform === 'linux' ? whyNoClang() : 'C++ is linted on Linux.');
  const lintCpp = whyNoLint ? [] : ['lint:cpp'];
  for (const why of [whyNoLint, whyNoDotnet()])
    if (why) process.on('exit', () => console.log(`\nLeft out: ${why}`));
  // The example is checked against the built library, as any game is.
  await Promise.all([
    inTurn('format:check', 'lint', 'build', 'typecheck:example'),
    inTurn('typecheck'),
  ]);
  runAloud('test:unit');
  if (hasDisplay()) return inTurn(...lintCpp).then(() => runAloud('test:e2e'));

  // With a virtual display each, the packages are built and installed, and C++ is linted, while the app is tested.
  ensureSystemPackages(findElectron(), { virtualDisplay: true });
  const shipped = runQuietly('test:e2e -- --project shipped', ...lintCpp);
  try {
    runAloud('test:e2e', '--', '--project', 'app');
  } finally {
    await shipped;
  }
});
