import type { RunAccess } from '../debug-client/run-access';
import { useFocus } from './focus';
import { useDebugger } from './store';

export function debuggerRun(): RunAccess {
  const [debug, focus] = [useDebugger(), useFocus()];
  return {
    latest: debug.latest(),
    get isSaved() {
      return debug.desk.savedAs !== undefined;
    },
    get takesEdits() {
      return debug.takesEdits;
    },
    get breakpoints() {
      return debug.breakpoints;
    },
    setBreakpoints: debug.setBreakpoints,
    send: debug.send,
    give: (input) => void debug.editor()?.give(input),
    look: (entities) => void debug.editor()?.look(entities),
    watch: (entity) => debug.send({ type: 'watch', agent: entity }),
    keepValue: (key, value) => debug.editor()?.keepValue(key, value),
    showNode: focus.select,
    showFile: (path) => focus.openInEditor(path ?? debug.desk.origin!),
  };
}
