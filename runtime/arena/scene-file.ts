import { defineFormat } from '../document/json/format';
import type { Loaded } from '../document/json/load';
import { readJson } from '../document/json/read';
import * as is from '../document/json/shape';
import { addedIn } from '../document/json/versions';
import { writeJson } from '../document/json/write';
import { COMPONENT_NAMES, type Setting, settingsOf } from './components';
import { COMPONENT_DEFAULTS, emptyScene } from './scene';
import type { ComponentName, Components, Route, SceneDocument, SceneEntity, Wall } from './scene';

const POINT = is.required(is.vector(2));
const NAME = is.required(is.TEXT);

function settingShape(setting: Setting): is.Shape {
  switch (setting.type) {
    case 'number':
      return is.NUMBER;
    case 'bool':
      return is.BOOL;
    case 'choice':
      return is.choice(...setting.options);
    case 'tree':
    case 'script':
      return is.PATH;
    case 'presets':
      return is.list(is.TEXT);
    case 'values':
      return is.map(is.ANY);
    default:
      return is.TEXT;
  }
}

function componentShape(component: ComponentName): is.Shape {
  const defaults: is.JsonObject = COMPONENT_DEFAULTS[component];
  const members = settingsOf(component).map(
    ([name, setting]) =>
      [name, is.implied(is.since(setting.since, settingShape(setting)), defaults[name])] as const,
  );
  return is.object(Object.fromEntries(members));
}

/** `ComponentGuide` holds each component's settings to its type. */
const COMPONENT_SHAPES = Object.fromEntries(
  COMPONENT_NAMES.map((name) => [name, componentShape(name)]),
) as is.MembersOf<Components>;

const ENTITY = is.objectOf<SceneEntity>({
  name: NAME,
  comment: is.COMMENT,
  team: is.implied(is.TEXT, ''),
  position: is.orElse(is.vector(2), [0, 0]),
  facing: is.implied(is.NUMBER, 0),
  ...COMPONENT_SHAPES,
});

const ROUTE = is.objectOf<Route>({
  name: NAME,
  backAndForth: is.implied(is.BOOL, false),
  points: is.required(is.list(is.vector(2))),
});

export const SCENE_FORMAT = defineFormat<SceneDocument>({
  name: 'espalier-scene',
  version: 2,
  migrations: [addedIn(2)],
  noun: 'a scene',
  members: {
    comment: is.COMMENT,
    size: is.orElse(is.vector(2), emptyScene().size),
    entities: is.orElse(is.list(ENTITY), []),
    routes: is.orElse(is.list(ROUTE), []),
    walls: is.orElse(is.list(is.objectOf<Wall>({ from: POINT, to: POINT }, { inline: true })), []),
  },
});

export function readScene(file: string, source: string | Uint8Array): Loaded<SceneDocument> {
  return readJson(file, source, SCENE_FORMAT);
}

export function writeScene(scene: SceneDocument): string {
  return writeJson(scene, SCENE_FORMAT);
}
