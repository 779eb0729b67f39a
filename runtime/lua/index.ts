// `espalier/lua`. Everything here is a promise to later releases.
export type { LuaCaller, LuaFunctions } from './api/game';
export { addLua, type Lua, type LuaOptions } from './extension';
export { luaNodes } from './nodes';
export type { LuaScene, RayHit, SceneProperty } from './scene';
