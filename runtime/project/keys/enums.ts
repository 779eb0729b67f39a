// Edits of one file's enums. A rename, or the removal of an option, reaches their uses: see `refactor/enums.ts`.
import type { Declaring, EnumDeclaration } from '../../document/key-set';
import { isKeyType } from '../../expression/values';
import { patched } from '../edit/rewrite';
import { nameFault } from './declarations';
import { withMember } from './overrides';

export function enumNameFault(name: string, taken: readonly EnumDeclaration[]): string | undefined {
  return isKeyType(name) ? `A key type is called "${name}".` : nameFault(name, 'enum', taken);
}

/** An enum needs an option, so it starts with one. */
export function addEnum<D extends Declaring>(document: D, name: string): D {
  return withMember(document, 'enums', [...(document.enums ?? []), { name, options: ['Option'] }]);
}

export function amendEnum<D extends Declaring>(
  document: D,
  at: number,
  members: Partial<EnumDeclaration>,
): D {
  const { enums = [] } = document;
  const declared = enums[at];
  if (!declared) return document;
  return withMember(document, 'enums', enums.with(at, patched(declared, members)));
}
