import { compileExpression } from '../../expression/compile';
import { parseExpression } from '../../expression/parse';
import { ExpressionError } from '../../expression/tokens';
import { namesIn, optionsIn, versionOfExpression } from '../../expression/uses';
import type { ProjectIndex } from '../index/project-index';
import { visitLoosePaths } from '../index/reference';
import { isProse, visitTexts, type Text } from './texts';

/** Whether it compiles with keys of any types. Types cannot be guessed for lists and options, so those need only parse. */
function isSound(expression: string): boolean {
  try {
    if (versionOfExpression(expression) > 1 || optionsIn(expression).length > 0) {
      parseExpression(expression);
      return true;
    }
    compileExpression(expression, {
      key: (name) => ({ name, type: undefined }),
      timestamp: (name) => ({ name, type: 'double' }),
    });
    return true;
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}

/** What a text may name: the names in an expression, the strings in a script's line, or else itself. */
function namedBy({ field, text, isExpression }: Text): string[] {
  if (field === 'scripts') return [...text.matchAll(/(["'])(.*?)\1/g)].map((it) => it[2]!);
  if (!isExpression) return [text];
  const options = optionsIn(text).flatMap(({ of, option }) => [of.text, option.text]);
  return [...namesIn(text).map(({ name }) => name), ...options];
}

/**
 * Says which replacements would break something. A declared name is replaced in all its uses or in
 * none, since a use that parted from its declaration would mean another key.
 */
export class ReplacementJudge {
  /** The declared names that the replacement would change, with what each would become. */
  private readonly renamed = new Map<string, string>();
  /** Those of them that must stay, with the reason. */
  private readonly held = new Map<string, string>();

  constructor(
    private readonly index: ProjectIndex,
    paths: Iterable<string>,
    private readonly replace: (text: Text) => string,
  ) {
    const matches: Text[] = [];
    const lists = new Map<string, string[]>();
    for (const path of paths) {
      const document = index.documentAt(path);
      if (document === undefined) continue;
      visitTexts(path, document, index.files.catalogue(), (text) => {
        const [replaced, list] = [replace(text), `${text.declares} ${path}`];
        if (text.declares) (lists.get(list) ?? lists.set(list, []).get(list)!).push(text.text);
        if (replaced === text.text || isProse(text)) return undefined;
        if (text.declares) this.renamed.set(text.text, replaced);
        matches.push(text);
        return undefined;
      });
    }
    // Holding one name back holds the expressions that use it, and with them their other names.
    for (let count = -1; this.renamed.size > 0 && count < this.held.size;) {
      count = this.held.size;
      for (const names of lists.values()) this.holdTwins(names);
      for (const text of matches) {
        if (!this.refusalOf(text)) continue;
        for (const name of namedBy(text)) this.hold(name, `another use of “${name}” must stay`);
      }
    }
  }

  /** Why a text must stay as it is; nothing when it can be replaced. */
  refusalOf(text: Text): string | undefined {
    const replaced = this.replace(text);
    const refusal = text.refuses?.(replaced);
    if (refusal || isProse(text)) return refusal;
    if (this.filesNamed({ ...text, text: replaced }) < this.filesNamed(text))
      return 'would name a missing file';
    if (text.isExpression && this.breaks(text, replaced)) return 'would break the expression';
    return namedBy(text)
      .map((name) => this.held.get(name))
      .find(Boolean);
  }

  private hold(name: string, reason: string): void {
    if (this.renamed.has(name) && !this.held.has(name)) this.held.set(name, reason);
  }

  private holdTwins(names: readonly string[]): void {
    const owners = new Map<string, string>();
    for (const name of names) {
      const next = this.held.has(name) ? name : (this.renamed.get(name) ?? name);
      const owner = owners.get(next) ?? name;
      owners.set(next, owner);
      if (owner === name) continue;
      for (const twin of [owner, name]) this.hold(twin, `“${next}” would be declared twice`);
    }
  }

  private breaks(expression: Text, replaced: string): boolean {
    if (!isSound(replaced)) return isSound(expression.text);
    const names = namedBy({ ...expression, text: replaced });
    return namedBy(expression).some(
      (name) => this.renamed.has(name) && !names.includes(this.renamed.get(name)!),
    );
  }

  private filesNamed(text: Text): number {
    let count = 0;
    const values = text.field === 'scripts' ? namedBy(text) : text.text;
    visitLoosePaths(values, {}, ({ name }) => void (count += Number(this.index.files.has(name))));
    return count;
  }
}
