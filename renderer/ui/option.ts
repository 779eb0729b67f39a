/** An entry of a `SelectField` or a `ComboField`. */
export interface Option<T = string> {
  readonly value: T;
  readonly label: string;
  /** Quieter text after the label, such as a key's type. */
  readonly detail?: string;
  readonly disabled?: boolean;
  /** For a list that is a tree. Once typing has filtered out what is above, `place` stands in for it. */
  readonly nesting?: { readonly depth: number; readonly place?: string };
}
