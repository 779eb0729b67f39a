// `espalier/runtime`, for a game that compiles a project's own files.
export * from './game-api';
export { Library } from './library';
