import type { Template } from '../../engine/template';
import { templateAt } from '../record/population';
import type { Documents } from '../record/node-index';
import type { Recording } from '../record/recording';
import type { ShownGame } from './messages';
import type { ProjectTrees } from './project-trees';
import { describedType, rebuildDocuments } from './rebuild';

type Comparison = Pick<ShownGame, 'differing' | 'foreign' | 'nodeTypes'>;

const NO_DOCUMENTS: Documents = {};

/** Sets the trees that a game runs against the project's. */
export class Versions {
  private readonly rebuilt = new WeakMap<Template, Documents>();
  private shown: { template: Template; key: string; documents: Documents } | undefined;
  private compared: { key: string; comparison: Comparison } | undefined;

  constructor(
    private readonly recording: Recording,
    private readonly project: ProjectTrees,
  ) {}

  /** What an agent on this template really runs. It is the same object for as long as that stays the same. */
  documentsOf(template: Template | undefined): Documents {
    if (!template) return NO_DOCUMENTS;
    const key = `${this.project.version} ${template.nested.length}`;
    if (this.shown?.template !== template || this.shown.key !== key) {
      const all = [...template.nested, template].map((each) => this.filesOf(each));
      this.shown = { template, key, documents: Object.assign({}, ...all) as Documents };
    }
    return this.shown.documents;
  }

  /** Of the trees in use at the recording's end. */
  get comparison(): Comparison {
    const { population, trees, end } = this.recording;
    const key = [this.project.version, population.version, population.swaps, trees.count].join();
    if (this.compared?.key === key) return this.compared.comparison;
    const inUse = new Set<Template>();
    for (const life of population.living.values()) inUse.add(templateAt(life, end));
    const packed = [...inUse].flatMap((it) => [it, ...it.nested]).map((it) => it.packed);
    const pathsThatAre = (standing: string) => {
      const found = packed.filter((tree) => this.project.standingOf(tree) === standing);
      return [...new Set(found.map(({ path }) => path))].sort();
    };
    const guides = this.project.guides();
    const unknown = [...trees.gameTypes.values()].filter(({ name }) => !guides.has(name));
    const comparison = {
      differing: pathsThatAre('differing'),
      foreign: pathsThatAre('foreign'),
      nodeTypes: unknown.map(describedType),
    };
    this.compared = { key, comparison };
    return comparison;
  }

  /** Whether the project has any of the game's trees, in whatever version. */
  get isOfProject(): boolean {
    const { population, end } = this.recording;
    for (const life of population.living.values()) {
      if (this.project.standingOf(templateAt(life, end).packed) !== 'foreign') return true;
    }
    return this.comparison.foreign.length === 0;
  }

  private filesOf(template: Template): Documents {
    const own = this.project.documentsOf(template.packed);
    if (own) return own;
    if (!this.rebuilt.has(template)) {
      this.rebuilt.set(template, rebuildDocuments(template, this.project.guides()));
    }
    return this.rebuilt.get(template)!;
  }
}
