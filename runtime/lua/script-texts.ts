import { checkScript } from './check';

type Texts = ReadonlyMap<string, string>;

/**
 * The texts that a world's scripts run. They are read from the game's own map, which a library
 * changes in place, except for those texts that a reload has refused.
 */
export class ScriptTexts {
  constructor(
    private readonly given: Texts,
    /** Each script's text at the latest reload, or when it last ran. Replaced, never changed. */
    private accepted: Texts = new Map(given),
    private readonly refused: Texts = new Map(),
  ) {}

  get(path: string): string | undefined {
    const text = this.given.get(path);
    const accepted = this.accepted.get(path);
    if (text === undefined || text === accepted) return text;
    if (text === this.refused.get(path)) return accepted;
    if (checkScript(path, text).length === 0)
      this.accepted = new Map(this.accepted).set(path, text);
    return text;
  }

  *[Symbol.iterator](): Iterator<[path: string, text: string]> {
    for (const [path, given] of this.given) {
      const text = given === this.refused.get(path) ? this.accepted.get(path) : given;
      if (text !== undefined) yield [path, text];
    }
  }

  /** The scripts in `texts` that are new or changed. */
  changesIn(texts: Texts): [path: string, text: string][] {
    return [...texts].filter(([path, text]) => text !== this.accepted.get(path));
  }

  /** `known` are earlier texts, for the scripts that were loaded late and have not run yet. */
  refusing(texts: Texts, known: Iterable<[string, string]>): ScriptTexts {
    if (texts !== this.given) return this;
    const accepted = new Map([...known, ...this.accepted]);
    // A sound script that has no earlier text takes the place of nothing.
    const refused = this.changesIn(texts).filter(
      ([path, text]) => accepted.has(path) || checkScript(path, text).length > 0,
    );
    return new ScriptTexts(texts, accepted, new Map(refused));
  }

  copy(): ScriptTexts {
    return new ScriptTexts(this.given, this.accepted, this.refused);
  }
}
