import { serialize } from 'node:v8';
import { openProject } from '../../../main/cli/project';
import type { ArenaSetup } from '../../../runtime/arena/arena';
import { PLAYER, type SceneDocument } from '../../../runtime/arena/scene';
import { catalogueOf } from '../../../runtime/catalogue';
import { arenaTarget, type ArenaTarget } from '../../../runtime/debug/play/arena-target';
import type { PlayCommand, PlayReport } from '../../../runtime/debug/play/messages';
import { Player } from '../../../runtime/debug/play/player';
import { sourcesInPlay } from '../../../runtime/debug/play/sources';
import { fileKind } from '../../../runtime/document/paths';
import { ProblemError } from '../../../runtime/document/problem';
import type { Point } from '../../../runtime/document/tree';

const { files } = await openProject('assets/sample');

export function sampleScene(name: string): SceneDocument {
  return files.get('scene', `scenes/${name}.scene.json`)!;
}

/** Copies of a scene side by side, so that density stays the same. Each has a Player and squads of its own. */
export function tiled(scene: SceneDocument, across: number, down: number): SceneDocument {
  const [width, height] = scene.size;
  const tiles = Array.from({ length: across * down }, (_, index) => {
    const dx = ((index % across) - (across - 1) / 2) * width;
    const dy = (Math.floor(index / across) - (down - 1) / 2) * height;
    const moved = ([x, y]: Point): Point => [x + dx, y + dy];
    const renamed = (name: string) => (index === 0 ? name : `${name} of tile ${index}`);
    return {
      entities: scene.entities.map((it) => ({
        ...it,
        name: renamed(it.name),
        team: it.team ?? (it.name === PLAYER ? PLAYER : undefined),
        behaviourTree: it.behaviourTree && {
          ...it.behaviourTree,
          squad: it.behaviourTree.squad && renamed(it.behaviourTree.squad),
        },
        position: moved(it.position),
        patrolRoute: it.patrolRoute && { ...it.patrolRoute, route: renamed(it.patrolRoute.route!) },
      })),
      routes: scene.routes.map((it) => ({
        ...it,
        name: renamed(it.name),
        points: it.points.map(moved),
      })),
      walls: scene.walls.map(({ from, to }) => ({ from: moved(from), to: moved(to) })),
    };
  });
  return {
    ...scene,
    size: [width * across, height * down],
    entities: tiles.flatMap((tile) => tile.entities),
    routes: tiles.flatMap((tile) => tile.routes),
    walls: tiles.flatMap((tile) => tile.walls),
  };
}

/** The depot, walled in so that its copies keep to themselves, with the intruders in the open. */
export function depotUnderAttack(): SceneDocument {
  const depot = sampleScene('depot');
  const [x, y] = [depot.size[0] / 2, depot.size[1] / 2];
  const entities = depot.entities.map((it, index) =>
    it.team === 'Intruders' ? { ...it, position: [-3, index - 4] as const } : it,
  );
  const fence = [
    { from: [-x, -y], to: [x, -y] },
    { from: [-x, -y], to: [-x, y] },
  ] as const;
  return { ...depot, entities, walls: [...depot.walls, ...fence] };
}

function setupOf(scene: SceneDocument): ArenaSetup {
  const sources = sourcesInPlay(scene, {
    filesOf: (kind) => [...files.paths(kind)],
    get: (path) => files.get(fileKind(path) as 'tree', path),
  });
  return { scene, sources, seed: 1 };
}

/** The arena alone, as `espalier test` runs it. */
export function bare(scene: SceneDocument): ArenaTarget {
  const { target, problems } = arenaTarget(setupOf(scene), { catalogueOf });
  if (!target) throw new ProblemError(problems);
  return target;
}

/** The worker's whole job, on a clock that moves a step at a time rather than waiting for it. */
export class Played {
  readonly target: ArenaTarget;
  readonly player: Player;
  /** Of the debug protocol, and of the arena's pictures. */
  readonly sent = { debug: 0, pictures: 0 };
  private now = 0;

  constructor(scene: SceneDocument) {
    this.target = bare(scene);
    const run = { origin: '', setup: setupOf(scene), steps: 0, inputs: [] };
    this.player = new Player(run, this.target, () => this.now);
  }

  /** As with the debugger window open: the first agent's views, and tasks for a page of the list. */
  watched(): this {
    const agents = this.target
      .agents()
      .slice(0, 60)
      .map(({ id }) => id);
    this.player.command({ type: 'attend', interest: { agents, span: 30 } });
    return this;
  }

  unwatched(): this {
    this.player.session.replay.watch(-1);
    return this;
  }

  /** Reports are copied as they would be on their way to the window, after every step. */
  play(steps: number, reporting = true): void {
    const { player } = this;
    const { history } = player.session.replay;
    if (!player.session.status.playing) player.command({ type: 'resume' });
    for (const goal = history.step + steps; history.step < goal;) {
      this.now += this.target.dt * 999.99;
      player.work();
      if (reporting) this.count(player.collect());
    }
  }

  /** Carries a command out as far as the first reports that show its outcome. */
  command(command: PlayCommand): PlayReport[] {
    this.player.command(command);
    while (!this.player.session.settled) this.player.work();
    const reports = this.player.collect();
    this.count(reports);
    return reports;
  }

  private count(reports: readonly PlayReport[]): void {
    for (const report of reports) {
      this.sent[report.type === 'picture' ? 'pictures' : 'debug'] += serialize(report).length;
    }
  }
}
