import pLimit from 'p-limit';
import { Ended, type Thread } from '../../threads/thread';
import { Stuck } from '../../threads/watchdog';
import type { ArenaSources } from '../input';
import { type Trial, unplayed, type Verdict } from './run-scenario';
import { DEFAULT_SEED } from './scenario';
import { type SeedRun, type Tally, tallyOf } from './tally';

export const MOST_SEEDS = 10_000;
/** How many a comparison plays unless it is told otherwise. */
export const COMPARED_SEEDS = 50;

/** What a worker that plays scenarios offers. */
export interface TrialWorker {
  /** With no `sources`, it plays those that it was last given. */
  play(trial: Omit<Trial, 'sources'>, sources?: ArenaSources): Verdict;
}

export interface TrialHost {
  /** How far the run has come, from 0 to 1. */
  onProgress(share: number): void;
}

/** A scenario as it played on one seed after another. It ends early at one that could not be played. */
export interface Series {
  readonly trial: Trial;
  readonly runs: readonly SeedRun[];
  readonly tally: Tally;
}

interface Player {
  readonly thread: Thread<TrialWorker>;
  sources?: ArenaSources;
  onProgress?: TrialHost['onProgress'];
}

export function withSeed(trial: Trial, seed: number): Trial {
  return { ...trial, scenario: { ...trial.scenario, seed } };
}

/** Plays scenarios in up to `size` workers at once, in the order asked for. A stuck worker is replaced. */
export class Runner {
  private readonly players = new Set<Player>();
  private readonly idle: Player[] = [];
  private readonly inTurn;
  private isEnded = false;

  constructor(
    size: number,
    private readonly start: (host: TrialHost) => Thread<TrialWorker>,
  ) {
    this.inTurn = pLimit(size);
  }

  /**
   * Plays `count` seeds, from the scenario's own upwards, and tells `onProgress` how much more of them
   * is done. Rejects with `Ended` if `end` comes first.
   */
  async play(trial: Trial, count: number, onProgress?: (more: number) => void): Promise<Series> {
    let firstUnplayed = count;
    const playSeed = async (index: number) => {
      if (this.isEnded) throw new Ended('The run has been cancelled.');
      if (index > firstUnplayed) return (onProgress?.(1), []);
      const seed = ((trial.scenario.seed ?? DEFAULT_SEED) + index) % 2 ** 32;
      let told = 0;
      const tell = (share: number) => {
        onProgress?.(share - told);
        told = share;
      };
      // The first plays the file as it is, so that a seed which is out of range is refused.
      const verdict = await this.playOne(index === 0 ? trial : withSeed(trial, seed), tell);
      tell(1);
      if (verdict.problems.length > 0) firstUnplayed = Math.min(firstUnplayed, index);
      return [{ seed, verdict }];
    };
    const playing = Array.from({ length: count }, (_, index) => this.inTurn(() => playSeed(index)));
    const runs = (await Promise.all(playing)).flat().slice(0, firstUnplayed + 1);
    return { trial, runs, tally: tallyOf(trial.scenario, runs) };
  }

  /** Frees the workers, whatever they are doing. */
  end(): void {
    this.isEnded = true;
    for (const { thread } of this.players) thread.end();
  }

  private async playOne({ sources, ...trial }: Trial, tell: TrialHost['onProgress']) {
    const player = this.idle.pop() ?? this.newPlayer();
    const unsent = player.sources === sources ? undefined : sources;
    Object.assign(player, { sources, onProgress: tell });
    try {
      const verdict = await player.thread.call.play(trial, unsent);
      this.idle.push(player);
      return verdict;
    } catch (error) {
      if (error instanceof Ended) throw error;
      player.thread.end();
      this.players.delete(player);
      return verdictAfter(error as Error, trial.file);
    }
  }

  private newPlayer(): Player {
    const player: Player = { thread: this.start({ onProgress: (it) => player.onProgress?.(it) }) };
    this.players.add(player);
    return player;
  }
}

function verdictAfter(error: Error, file: string): Verdict {
  const failed = (file: string, message: string, remedy: string) =>
    unplayed([{ severity: 'error', code: 'run-ended', file, message, remedy }]);
  if (!(error instanceof Stuck))
    return failed(file, `The run broke down: ${error.message}.`, 'Run it again.');
  const { script } = error;
  if (!script) return failed(file, 'A step took too long.', 'Try it with fewer entities.');
  const message = `The script ${script} was stuck, so the run was ended.`;
  return failed(script, message, 'Look for a slow pattern match in it.');
}
