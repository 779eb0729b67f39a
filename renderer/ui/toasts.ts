import { shallowRef } from 'vue';

export interface Toast {
  readonly id: number;
  readonly message: string;
  readonly tone: 'info' | 'error';
  /** It is shown until it is dismissed, as an error is. */
  readonly stays?: boolean;
  readonly action?: { readonly label: string; run(): unknown };
}

const SHOWN_MS = 6000;
const MOST_SHOWN = 4;

export const toasts = shallowRef<readonly Toast[]>([]);
let nextId = 0;

/** A passing message. An error stays until it is dismissed. */
export function toast(
  message: string,
  options: Partial<Pick<Toast, 'tone' | 'action' | 'stays'>> = {},
): void {
  const added: Toast = { id: nextId++, message, tone: 'info', ...options };
  const others = toasts.value.filter((shown) => shown.message !== message);
  toasts.value = [...others, added].slice(-MOST_SHOWN);
  if (added.tone === 'info' && !added.stays) setTimeout(() => dismissToast(added.id), SHOWN_MS);
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { tone: 'error' });
}

export function dismissToast(id: number): void {
  toasts.value = toasts.value.filter((shown) => shown.id !== id);
}
