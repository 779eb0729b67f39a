// `espalier/pack`, for a game that loads a pack. It brings no compiler, expression parser or file reader.
export * from './game-api';
export { Pack } from './loaded-pack';
