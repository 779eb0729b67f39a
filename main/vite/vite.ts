// `espalier/vite`: gives a game its project as a pack, through `espalier/project`.
import { resolve } from 'node:path';
import type { DevEnvironment, Plugin, ViteDevServer } from 'vite';
import { PACK_MODULE, PLUGIN_NAME } from './messages';
import { WatchedProject } from './watched-project';

interface EspalierOptions {
  /** The project's folder, from Vite's root. Left out, the root, or the one project in it. */
  readonly project?: string;
  /** A file, from Vite's root, to keep up to date as `espalier types` would. */
  readonly types?: string;
}

const RESOLVED = `\0${PACK_MODULE}`;

/** The Vite plug-in. Its type names nothing of Vite's, so that it fits any version of that. */
export function espalier(options: EspalierOptions = {}): { readonly name: string } {
  let project: WatchedProject;
  let isBuild = false;

  const plugin: Plugin = {
    name: PLUGIN_NAME,
    // `espalier/project` must pass through Vite, and share one engine with the package's other entries.
    config: () => ({ optimizeDeps: { exclude: ['espalier'] }, ssr: { noExternal: ['espalier'] } }),
    configResolved({ root, command }) {
      isBuild = command === 'build';
      const types = options.types === undefined ? undefined : resolve(root, options.types);
      project = new WatchedProject(resolve(root, options.project ?? '.'), types);
    },
    async buildStart() {
      if (!isBuild) return;
      await project.bake();
      for (const file of project.files()) this.addWatchFile(file);
      if (project.failure) this.error(project.failure);
    },
    async configureServer(server) {
      await project.bake();
      serve(project, server);
    },
    resolveId: (id) => (id === PACK_MODULE ? RESOLVED : undefined),
    load(id) {
      if (id !== RESOLVED) return undefined;
      if (project.pack === undefined) this.error(project.failure!);
      return `export default ${JSON.stringify(project.pack)};`;
    },
    closeBundle: () => project.close(),
  };
  return plugin;
}

function serve(project: WatchedProject, { watcher, environments, config }: ViteDevServer): void {
  function logFailure(): void {
    if (project.failure) config.logger.error(project.failure.message, { timestamp: true });
  }
  const listeners = Object.values(environments).map((it) => keepInformed(it, project));
  logFailure();
  project.watch(watcher, () => {
    logFailure();
    for (const baked of listeners) baked();
  });
}

/** Answers the games that run in a browser, or on a server. Gives what to call after each bake. */
function keepInformed({ hot, moduleGraph }: DevEnvironment, project: WatchedProject): () => void {
  function tell(): void {
    if (project.pack !== undefined) hot.send('espalier:pack', project.pack);
    if (project.failure) hot.send({ type: 'error', err: project.failure });
  }
  // The project may have changed between a game's import and its connection.
  hot.on('espalier:hello', tell);
  hot.on('espalier:refused', (why: unknown) => {
    const message = `The game refused the new trees, and goes on with the old ones.\n${String(why)}`;
    hot.send({ type: 'error', err: { plugin: PLUGIN_NAME, message, stack: '' } });
  });

  let hadPack = project.pack !== undefined;
  return () => {
    const module = moduleGraph.getModuleById(RESOLVED);
    if (module) moduleGraph.invalidateModule(module);
    // A page that got no pack never started its game, so it is loaded anew.
    if (module && !hadPack && project.pack !== undefined) hot.send({ type: 'full-reload' });
    else if (module) tell();
    hadPack = project.pack !== undefined;
  };
}
