/** How far an import has come. */
export interface ImportStep {
  /** In words for the user. */
  readonly doing: string;
  /** From 0 to 1. It never goes back. */
  readonly share: number;
}

export type OnProgress = (step: ImportStep) => void;

/** Each stage, with about the shares of an import's time at which it starts and ends. */
const STAGES = {
  reading: ['Reading the files', 0, 0.1],
  building: ['Building the trees', 0.1, 0.25],
  checking: ['Checking the trees', 0.25, 0.5],
  layingOut: ['Laying out the cards', 0.5, 0.65],
  finishing: ['Noting what export must give back', 0.65, 1],
} as const;

/** Tells of each stage of an import, and of each hundredth of the way. */
export class Progress {
  private told = -1;

  constructor(private readonly listener?: OnProgress) {}

  /** The items of a stage, each counted as it is taken. A stage that is repeated is not told again. */
  *through<T>(stage: keyof typeof STAGES, items: readonly T[]): Generator<T> {
    const [doing, from, to] = STAGES[stage];
    for (const [index, item] of items.entries()) {
      const share = Math.floor(100 * (from + ((to - from) * index) / items.length)) / 100;
      if (share > this.told) this.listener?.({ doing, share: (this.told = share) });
      yield item;
    }
  }
}
