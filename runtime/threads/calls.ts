import { createBirpc, type BirpcReturn } from 'birpc';

/** One end of a channel that copies plain data: a worker, or a port to another window. */
export interface Port {
  post(message: unknown): void;
  listen(hear: (message: unknown) => void): void;
}

/** The functions of the other end. Each answers with a promise. */
export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

/**
 * Offers `ours` to the other end of a port, and gives the functions that it offers.
 * Calls arrive in the order in which they were made, and none times out.
 * `refusal` is asked before each call, and an error from it fails the call unsent.
 */
export function connect<Theirs extends object>(
  port: Port,
  ours: object,
  refusal?: () => Error | undefined,
): Remote<Theirs> {
  return createBirpc<Theirs, object>(ours, {
    post: port.post,
    on: port.listen,
    timeout: -1,
    onRequest(_request, send) {
      const error = refusal?.();
      return error ? Promise.reject(error) : send();
    },
  });
}
