import type { TreeSource } from './api';
import type { Template } from './template';

let editions = 0;

/** A library's or a pack's trees, scripts and code as they were at one moment. It never changes. */
export abstract class Edition {
  /** Higher in an edition that was made later. */
  readonly serial = ++editions;
  private readonly templates = new Map<string, Template>();

  constructor(
    readonly source: TreeSource,
    readonly scripts: ReadonlyMap<string, string>,
  ) {}

  /** The serial of the latest edition of any source. */
  static latest(): number {
    return editions;
  }

  /**
   * The template of the tree at this path, which is the same object on every call. Throws a
   * `ProblemError` for a tree that is missing or cannot run.
   */
  tree(path: string): Template {
    let template = this.templates.get(path);
    if (!template) {
      this.templates.set(path, (template = this.link(path)));
      template.edition = this;
      this.source.handedOut.add(path);
    }
    return template;
  }

  abstract has(path: string): boolean;

  protected abstract link(path: string): Template;
}
