import type { ShownGame } from '../../runtime/debug/games/messages';
import type { Status } from '../../runtime/debug/protocol';
import { fileName } from '../../runtime/document/paths';
import { reloadText, stateText } from '../debug-client/reports';

export interface GameNote {
  readonly text: string;
  readonly tone: 'info' | 'warning' | 'error';
  /** Whether sending the project's pack is the remedy. */
  readonly offersPack?: boolean;
}

const MOST_NAMED = 3;
const listFormat = new Intl.ListFormat('en-GB');

function listed(paths: readonly string[]): string {
  const rest = paths.length - MOST_NAMED;
  const names = paths.slice(0, MOST_NAMED).map(fileName);
  return listFormat.format(rest > 0 ? [...names, `${rest} more`] : names);
}

/** What the user must know of the game or recording on show, the gravest first. */
export function notesOn(game: ShownGame): GameNote[] {
  const { name, state, fault, differing, foreign, lastEdit, droppedSteps } = game;
  const isLinked = state === 'linked';
  const runs = isLinked ? `${name} runs` : 'The game ran';
  const shown = `Shown here is what ${isLinked ? 'really runs' : 'it ran'}.`;
  const notes: (GameNote | false | undefined)[] = [
    fault !== undefined && {
      tone: 'error',
      text: `${state === 'recording' ? 'The recording breaks off' : `${name} was cut off`}. ${fault}`,
    },
    state === 'ended' &&
      fault === undefined && {
        tone: 'info',
        text: `${name} has gone. What it recorded can still be looked through.`,
      },
    isLinked &&
      lastEdit?.refusal !== undefined && {
        tone: 'error',
        text: `The last edit has not reached the game. ${lastEdit.refusal.split('\n')[0]}`,
      },
    differing.length > 0 && {
      tone: 'warning',
      text: `${runs} another version of ${listed(differing)}. ${shown}`,
      offersPack: game.can.includes('load') && lastEdit?.refusal === undefined,
    },
    foreign.length > 0 && {
      tone: 'info',
      text: `${runs} ${listed(foreign)}, which this project lacks. ${shown}`,
    },
    droppedSteps > 0 && {
      tone: 'warning',
      text: `The debugger fell behind, and missed ${droppedSteps.toLocaleString('en')} steps.`,
    },
  ];
  return notes.filter((note) => !!note);
}

/** The state in a word or two. A recording or an ended game is "Playing", where a live one runs. */
export function stateOf(status: Status, game: ShownGame | undefined): string {
  if (!game || game.state === 'linked') return stateText(status);
  return status.playing ? 'Playing' : status.at < status.end ? 'Paused' : 'At the end';
}

/** What the latest edit did to the game's agents, if anything. */
export function lastEditText({ state, lastEdit }: ShownGame): string | undefined {
  const didSomething = lastEdit && lastEdit.tuned + lastEdit.swapped > 0;
  return state === 'linked' && didSomething ? reloadText(lastEdit) : undefined;
}
