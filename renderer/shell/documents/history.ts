import { computed, shallowRef } from 'vue';
import { sameValue } from '../../../runtime/document/same-value';

const MOST_STEPS = 1000;

interface Step<D> {
  readonly label: string;
  readonly value: D;
}

/** Many changes that make one undo step, or none when cancelled. */
export interface Gesture<D> {
  readonly isOpen: boolean;
  update(change: (document: D) => D): void;
  commit(): void;
  cancel(): void;
}

/** An immutable value with its past and its undone future. */
export class History<D> {
  private readonly present;
  private readonly past = shallowRef<readonly Step<D>[]>([]);
  private readonly future = shallowRef<readonly Step<D>[]>([]);
  private gesture?: Gesture<D>;
  private mergeKey?: string;

  readonly undoLabel = computed(() => this.past.value.at(-1)?.label);
  readonly redoLabel = computed(() => this.future.value.at(-1)?.label);

  constructor(value: D) {
    this.present = shallowRef(value);
  }

  get value(): D {
    return this.present.value;
  }

  /** Edits in a row that share a `mergeKey` are one step. An edit that changes nothing is none. */
  edit(label: string, change: (document: D) => D, mergeKey?: string): void {
    this.gesture?.commit();
    const before = this.value;
    const after = change(before);
    if (sameValue(before, after)) return;
    if (mergeKey === undefined || mergeKey !== this.mergeKey) this.record(label, before);
    this.mergeKey = mergeKey;
    this.present.value = after;
  }

  /** Any other edit commits the gesture, and undo cancels it. Once ended it ignores every call. */
  begin(label: string): Gesture<D> {
    this.gesture?.commit();
    const before = this.value;
    const isOpen = () => this.gesture === gesture;
    const end = (keep: boolean) => {
      if (!isOpen()) return;
      this.gesture = undefined;
      if (keep && !sameValue(before, this.value)) this.record(label, before);
      else this.present.value = before;
    };
    const gesture: Gesture<D> = {
      get isOpen() {
        return isOpen();
      },
      update: (change) => {
        if (isOpen()) this.present.value = change(this.value);
      },
      commit: () => end(true),
      cancel: () => end(false),
    };
    return (this.gesture = gesture);
  }

  /** Corrects the present value, and makes no step. */
  amend(value: D): void {
    this.present.value = value;
  }

  /** Makes the next edit a step of its own. */
  endStep(): void {
    this.mergeKey = undefined;
  }

  /** The value that a step back or forward would bring. Nothing while a gesture is under way. */
  peek(direction: 'undo' | 'redo'): D | undefined {
    const steps = direction === 'undo' ? this.past : this.future;
    return this.gesture ? undefined : steps.value.at(-1)?.value;
  }

  undo(): void {
    if (this.gesture) this.gesture.cancel();
    else this.travel(this.past, this.future);
  }

  redo(): void {
    if (!this.gesture) this.travel(this.future, this.past);
  }

  private record(label: string, value: D): void {
    this.past.value = [...this.past.value.slice(1 - MOST_STEPS), { label, value }];
    this.future.value = [];
    this.endStep();
  }

  private travel(from: History<D>['past'], to: History<D>['past']): void {
    const step = from.value.at(-1);
    if (!step) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, { label: step.label, value: this.value }];
    this.present.value = step.value;
    this.endStep();
  }
}
