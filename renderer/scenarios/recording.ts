import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { replayOf } from '../../runtime/arena/scenarios/record';
import {
  emptyScenario,
  type Expectation,
  type ScenarioDocument,
} from '../../runtime/arena/scenarios/scenario';
import { writeScenario } from '../../runtime/arena/scenarios/scenario-file';
import { describeExpectation, nodeNamer } from '../../runtime/arena/scenarios/wording';
import type { SavedRun } from '../../runtime/debug/play/messages';
import { FILE_ENDINGS, fileStem, folderOf } from '../../runtime/document/paths';
import { freeName } from '../../runtime/project/keys/declarations';
import { pathFault } from '../../runtime/project/refactor/path-fault';
import { type Showing, usePlay } from '../play/store';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { pathFor } from '../shell/file-names';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { askText } from '../ui/ask';
import { toast } from '../ui/toasts';
import { PROJECT } from './project';

/** Turns the run in play into a scenario, and adds to that one for as long as the run lasts. */
export const useRecording = defineStore('recording', () => {
  const [play, project, documents, tabs] = [usePlay(), useProject(), useDocuments(), useTabs()];
  const started = shallowRef<{ path: string; showing: Showing }>();
  const target = computed(() => {
    const { path = '', showing } = started.value ?? {};
    return showing === play.showing && documents.get('scenario', path) ? path : undefined;
  });

  async function create(run: SavedRun): Promise<string | undefined> {
    const { showing } = play;
    const folder = folderOf(project.filesOf('scenario')[0] ?? 'scenarios/');
    const pathOf = (typed: string) => pathFor(folder, typed, FILE_ENDINGS.scenario);
    const taken = project.filesOf('scenario').map((path) => ({ name: fileStem(path) }));
    const name = await askText({
      title: 'Record a scenario',
      label: 'Name',
      value: freeName(`${fileStem(run.origin)}-test`, taken),
      confirm: 'Record',
      validate: (text) => pathFault(pathOf(text), project.files),
      hint: (text) => (text ? pathOf(text) : ''),
    });
    if (name === undefined || !showing) return undefined;
    await project.create(pathOf(name), writeScenario({ ...emptyScenario(), ...replayOf(run) }));
    started.value = { path: pathOf(name), showing };
    return pathOf(name);
  }

  /** Brings the scenario's inputs up to the run's, and adds an expectation if one is given. */
  async function record(expectation?: Expectation): Promise<void> {
    if (!target.value) play.send({ type: 'pause' });
    const run = await play.recording();
    const path = run && (target.value ?? (await create(run)));
    if (!run || !path) return;
    documents.edit<ScenarioDocument>(
      path,
      expectation ? 'Add expectation' : 'Record inputs',
      (scenario) => ({
        ...scenario,
        ...replayOf(run),
        expectations: expectation ? [...scenario.expectations, expectation] : scenario.expectations,
      }),
    );
    const done = expectation
      ? `${fileStem(path)} now expects: ${describeExpectation(expectation, run.setup.scene, nodeNamer(PROJECT, useCatalogue().guides))}.`
      : `Recorded in ${fileStem(path)}. Right-click a node to say what you expect of it.`;
    const wasEdited = run.inputs.some(({ input }) => input.type === 'reload');
    const caveat = wasEdited
      ? ' It plays your edits from the start, so it may differ from this run.'
      : '';
    toast(done + caveat, { action: { label: 'Open', run: () => tabs.open(path) } });
  }

  return {
    /** A saved run has files of its own, which a scenario of this project could not name. */
    isPossible: computed(() => play.showing !== undefined && !play.showing.savedAs),
    record,
  };
});
