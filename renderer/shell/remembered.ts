import { shallowRef, toValue, watch, type ShallowRef } from 'vue';

/**
 * A value that outlasts the window, kept with the user and not in the project. It must survive JSON,
 * and is stored when replaced. For one value a project, see `useProject().remembered`.
 */
export function remembered<T>(key: string | (() => string), initial: T): ShallowRef<T> {
  const value = shallowRef(initial) as ShallowRef<T>;
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(toValue(key)) ?? 'null');
    const sameSort =
      typeof stored === typeof initial && Array.isArray(stored) === Array.isArray(initial);
    if (stored !== null && (initial === undefined || sameSort)) value.value = stored as T;
  } catch {
    // Damaged: start again.
  }
  watch([value, () => toValue(key)], ([next, name]) => {
    try {
      localStorage.setItem(name, JSON.stringify(next ?? null));
    } catch {
      // Full: the value holds until the window closes.
    }
  });
  return value;
}
