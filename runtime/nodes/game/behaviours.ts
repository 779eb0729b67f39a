import { Form, type Ending, type Hook, type Status } from '../../engine/behaviour';
import type { Behaviour, ConditionBehaviour, ServiceBehaviour } from '../../engine/behaviour';
import { Real } from '../../engine/roster';
import type { Run } from '../../engine/run';
import type { NodeInfo } from '../../engine/template';
import type { Action, Condition, Service } from '../custom';
import type { Call, Calls } from './call';
import { Job, jobsOf } from './job';

// The game's code as behaviours. Whatever that code throws fails its node, and no more.

function threw({ type }: NodeInfo, cause: unknown) {
  const what = cause instanceof Error ? cause.message : 'a value that is no Error';
  return { message: `${type} threw: ${typeof cause === 'string' ? cause : what}`, cause };
}

function blame(run: Run, cause: unknown): 'failure' {
  run.fault(threw(run.node!.info, cause));
  return 'failure';
}

/** Nobody waits for a promise that plain code returns, so its rejection would end the process. */
function watch(run: Run, answer: unknown): void {
  if (!(answer instanceof Promise)) return;
  const [{ world, id: agent }, node] = [run, run.node!.info];
  answer.catch((cause: unknown) => world.listeners.report({ agent, node, ...threw(node, cause) }));
}

/** False if it threw. */
function callHook(code: Action | Service, hook: 'enter' | 'exit', call: Call, ending?: Ending) {
  try {
    const answer = (code as Action)[hook]?.(call.agent, call, ending!);
    if (answer !== undefined) watch(call.run, answer);
    return true;
  } catch (cause) {
    blame(call.run, cause);
    return false;
  }
}

function refuseStatus(run: Run, status: unknown): 'failure' {
  watch(run, status);
  const wanted =
    status instanceof Promise
      ? 'Register it with asyncAction.'
      : 'It must return "success", "failure" or "running".';
  run.fault({ message: `${run.node!.info.type} returned ${String(status)}. ${wanted}` });
  return 'failure';
}

/** After the state comes a byte that says `enter` threw, where there is an `enter`. */
export function gameTask(code: Action, calls: Calls): Behaviour {
  const enters = code.enter !== undefined;
  const enter: Hook = (run, at) => {
    calls.reset(run, at);
    if (enters && !callHook(code, 'enter', calls.of(run, at))) run.heap.u8[at + calls.bytes] = 1;
  };
  const tick: Hook<Status> = (run, at) => {
    if (enters && run.heap.u8[at + calls.bytes] !== 0) return 'failure';
    const call = calls.of(run, at);
    const { agent } = call;
    if (run.traced) agent.because = undefined;
    try {
      const status: unknown = code.tick(agent, call);
      if (status === 'running' || status === 'success') return status;
      if (status !== 'failure') return refuseStatus(run, status);
      return agent.because ? run.fail(agent.because) : status;
    } catch (cause) {
      return blame(run, cause);
    }
  };
  const exit: Behaviour['exit'] = (run, at, _node, ending) =>
    void callHook(code, 'exit', calls.of(run, at), ending);
  const bytes = calls.bytes + (enters ? 1 : 0);
  const fields = { vars: code.state ?? {} };
  const task = {
    bytes,
    fields,
    enter: bytes > 0 ? enter : undefined,
    tick,
    exit: code.exit && exit,
  };
  return code.makeOwn ? owning(task, code, calls) : task;
}

/** Gives each entry of a task a `Job`. If `makeOwn` throws there is none, and no other hook is called. */
function owning(task: Behaviour, code: Action, calls: Calls): Behaviour {
  return {
    ...task,
    // Jobs go by their state's address, so no other running task may have the same.
    bytes: calls.bytes + 1,
    unsaved: () => true,
    enter(run, at, node) {
      const call = calls.of(run, at);
      const job = new Job(run, { ...call.params });
      try {
        call.own = job.own = code.makeOwn!(job, job);
      } catch (cause) {
        blame(run, cause);
        job.abort();
        return job.close();
      }
      jobsOf(run).set(at, job);
      task.enter?.(run, at, node);
      call.own = undefined;
    },
    tick(run, at, node) {
      const job = jobsOf(run).get(at);
      if (!job) return 'failure';
      const call = calls.of(run, at);
      job.dt = run.dt;
      call.own = job.own;
      const status = task.tick(run, at, node);
      call.own = undefined;
      job.isFinished = status !== 'running';
      return status === 'failure' && job.because ? run.fail(job.because) : status;
    },
    exit(run, at, node, ending) {
      const job = jobsOf(run).get(at);
      if (!job) return;
      jobsOf(run).delete(at);
      if (!job.isFinished) job.abort();
      const call = calls.of(run, at);
      call.own = job.own;
      task.exit?.(run, at, node, ending);
      call.own = undefined;
      job.close();
    },
    dropped(run, at) {
      const job = jobsOf(run).get(at);
      jobsOf(run).delete(at);
      job?.close();
      job?.abort();
    },
    tuned(run, node) {
      const at = run.block + node.stateAt;
      const job = jobsOf(run).get(at);
      // A sibling that is running may have the same address.
      if (job?.node.index !== node.index) return;
      run.node = job.node = node;
      Object.assign(job.params, calls.of(run, at).params);
    },
  };
}

/** After the state comes the clock of its last run. */
export function gameService(code: Service, calls: Calls): ServiceBehaviour {
  const noteClock = (run: Run, at: number) => {
    run.heap.f64[(at + calls.bytes) >> 3] = run.records.f64[run.record + Real.Clock]!;
  };
  const exit: Behaviour['exit'] = (run, at, _node, ending) =>
    void callHook(code, 'exit', calls.of(run, at), ending);
  return {
    bytes: calls.bytes + 8,
    fields: { vars: code.state ?? {}, ran: Form.Number },
    enter(run, at) {
      calls.reset(run, at);
      noteClock(run, at);
      if (code.enter) callHook(code, 'enter', calls.of(run, at));
    },
    run(run, at) {
      const call = calls.of(run, at);
      try {
        const answer = code.run(call.agent, call);
        if (answer !== undefined) watch(run, answer);
      } catch (cause) {
        blame(run, cause);
      }
      noteClock(run, at);
    },
    exit: code.exit && exit,
  };
}

/** After the state comes a byte that says it has its starting values. */
export function gameCondition(code: Condition, calls: Calls): ConditionBehaviour {
  const test: Hook<boolean> = (run, at, node) => {
    if (calls.bytes > 0 && run.heap.u8[at + calls.bytes] === 0) {
      calls.reset(run, at);
      run.heap.u8[at + calls.bytes] = 1;
    }
    const call = calls.of(run, at);
    try {
      const answer: unknown = code.test(call.agent, call);
      if (typeof answer === 'boolean') return answer;
      // These would pass whatever they mean.
      if (answer !== 'failure' && answer !== 'running' && !(answer instanceof Promise))
        return Boolean(answer);
      watch(run, answer);
      run.fault({
        message: `${node.info.type} returned ${String(answer)}. It must return true or false.`,
      });
    } catch (cause) {
      blame(run, cause);
    }
    // Refuses, whether or not it is inverted.
    return node.invert;
  };
  if (calls.bytes === 0) return { test };
  return { lastingBytes: calls.bytes + 1, lastingFields: { vars: code.state! }, test };
}
