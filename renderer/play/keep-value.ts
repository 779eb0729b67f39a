import type { SceneDocument, SceneEntity } from '../../runtime/arena/scene';
import { componentOf } from '../../runtime/arena/scene';
import type { Declaring } from '../../runtime/document/key-set';
import { fileKind, fileName } from '../../runtime/document/paths';
import type { AgentView } from '../../runtime/debug/protocol';
import { formatValue, type Value } from '../../runtime/expression/values';
import { homeOfStart, type StartHome } from '../../runtime/project/keys/starts';
import type { Outcome } from '../debug-client/link';
import { useSurroundings } from '../project-index/surroundings';
import { useDocuments } from '../shell/documents';
import { useGames } from './games/store';
import { usePlay } from './store';

/** A copy is called by its original's name and a number. */
function originalOf({ entities }: SceneDocument, name: string): SceneEntity | undefined {
  const named = (wanted: string) => entities.find((entity) => entity.name === wanted);
  return named(name) ?? named(name.replace(/ \d+$/, ''));
}

/** Makes a value the watched agent's starting value for a key, in the file that gives it one now. */
export function keepValue(key: string, value: Value): Outcome {
  const [play, documents] = [usePlay(), useDocuments()];
  const { origin = '', setup } = play.showing?.run ?? {};
  const { agent, trees = {} } = play.latest();
  const scene = fileKind(origin) === 'scene' ? documents.get('scene', origin) : setup?.scene;
  const entity = scene && agent && originalOf(scene, agent.name);
  if (!entity) return { refusal: 'The watched agent is no longer in the scene.' };
  if (entity.health && componentOf(entity, 'health').key === key) {
    return {
      refusal: `${key} starts from the Health component of ${entity.name}. Change it there.`,
    };
  }
  const { tree, values, presets } = componentOf(entity, 'behaviourTree');
  const home = homeOfStart(key, value, useSurroundings(), {
    trees: [tree, ...Object.keys(trees)],
    presets,
    isGiven: Object.hasOwn(values, key),
    laterPresets: setup!.presets ?? [],
  });
  if ('refusal' in home) return home;

  const [path, label] = [home.file ?? origin, `Keep ${key}`];
  if (home.file) documents.edit<Declaring>(path, label, home.change);
  else {
    const behaviourTree = { ...entity.behaviourTree!, values: { ...values, [key]: home.value } };
    const entities = scene.entities.with(scene.entities.indexOf(entity), {
      ...entity,
      behaviourTree,
    });
    documents.edit<SceneDocument>(path, label, (before) => ({ ...before, entities }));
  }
  return kept(agent, key, home, path, home.file ? '' : ` for ${entity.name}`);
}

/** The same for the game on show, whose own code may still write over it. */
export function keepGameValue(key: string, value: Value): Outcome {
  const { agent, roster, trees = {} } = useGames().latest();
  const { tree, presets = [] } = roster?.find(({ id }) => id === agent?.id) ?? {};
  if (!agent || !tree) return { refusal: 'The watched agent is no longer in the game.' };
  const sources = {
    trees: [tree, ...Object.keys(trees)],
    presets,
    isGiven: false,
    laterPresets: [],
  };
  const home = homeOfStart(key, value, useSurroundings(), sources);
  if ('refusal' in home) return home;
  useDocuments().edit<Declaring>(home.file!, `Keep ${key}`, home.change);
  return kept(agent, key, home, home.file!);
}

function kept(agent: AgentView, key: string, home: StartHome, path: string, whose = ''): Outcome {
  const part = home.preset ? ` in the preset ${home.preset}` : whose;
  const factor = home.times === 1 ? '' : ` Presets multiply that by ${home.times}.`;
  const shown = formatValue(
    home.value,
    agent.keys.find(({ name }) => name === key),
  );
  return {
    path,
    done: `${key} now starts as ${shown}${part}.${factor} Save ${fileName(path)} to keep it.`,
  };
}
