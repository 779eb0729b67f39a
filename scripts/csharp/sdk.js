// Finds the .NET SDK that builds the C# runtime, or fetches it.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** Later SDKs must download netstandard's reference assemblies. `engines/csharp/global.json` asks for the same. */
const MAJOR = 8;
const FETCHED = join(homedir(), '.cache/espalier', `dotnet-${MAJOR}`);
const PROGRAM = process.platform === 'win32' ? 'dotnet.exe' : 'dotnet';
const WHERE_IN_CONDA = process.platform === 'win32' ? 'dotnet' : 'lib/dotnet';

/** The environment for a run of `dotnet` that calls nobody, and leaves no server behind. */
export function environmentFor(dotnet) {
  return {
    ...process.env,
    DOTNET_CLI_TELEMETRY_OPTOUT: '1',
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: 'true',
    DOTNET_GENERATE_ASPNET_CERTIFICATE: 'false',
    DOTNET_NOLOGO: '1',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    MSBUILDDISABLENODEREUSE: '1',
    UseSharedCompilation: 'false',
    ...(existsSync(join(dirname(dotnet), 'sdk')) && { DOTNET_ROOT: dirname(dotnet) }),
  };
}

function findDotnet() {
  const { PATH = '', DOTNET_ROOT } = process.env;
  const folders = [...PATH.split(delimiter), DOTNET_ROOT, join(FETCHED, WHERE_IN_CONDA)];
  const hasSdk = (dotnet) => {
    const options = { encoding: 'utf8', env: environmentFor(dotnet) };
    const sdks = spawnSync(dotnet, ['--list-sdks'], options).stdout ?? '';
    return sdks.split('\n').some((line) => line.startsWith(`${MAJOR}.`));
  };
  return folders
    .filter(Boolean)
    .map((folder) => join(folder, PROGRAM))
    .filter(existsSync)
    .find(hasSdk);
}

/** It goes to a draft first, so that an interrupted or a second fetch leaves nothing half made. */
function fetchDotnet() {
  const draft = `${FETCHED}.${process.pid}`;
  mkdirSync(dirname(FETCHED), { recursive: true });
  const args = ['create', '-y', '-q', '-p', draft, '-c', 'conda-forge', `dotnet-sdk=${MAJOR}.0`];
  const { status } = spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] });
  if (status === 0 && !existsSync(FETCHED)) renameSync(draft, FETCHED);
  rmSync(draft, { recursive: true, force: true });
}

let found;

/** The path of a `dotnet` with the SDK: from the PATH, from `DOTNET_ROOT`, or else from conda-forge. */
export function ensureDotnet() {
  found ??= findDotnet() ?? (fetchDotnet(), findDotnet());
  if (found) return found;
  throw new Error(
    `The C# runtime needs the .NET SDK ${MAJOR}. Put dotnet on the PATH, set DOTNET_ROOT, or install micromamba to fetch it.`,
  );
}

/** Why the tests of C# must be left out, if they must. Under CI that is an error. */
export function whyNoDotnet() {
  try {
    ensureDotnet();
    return undefined;
  } catch (error) {
    if (process.env.CI === 'true') throw error;
    return error.message;
  }
}
