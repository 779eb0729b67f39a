export interface Palette {
  readonly floor: string;
  readonly grid: string;
  readonly edge: string;
  readonly wall: string;
  readonly route: string;
  readonly text: string;
  readonly quietText: string;
  /** Behind labels and speech. */
  readonly plate: string;
  readonly selection: string;
  readonly alert: string;
  readonly healthy: string;
  readonly hurt: string;
  /** For the options and the bars of pinned keys. */
  readonly series: readonly string[];
}

export const DARK: Palette = {
  floor: '#1b1f26',
  grid: '#ffffff0a',
  edge: '#343b47',
  wall: '#66718a',
  route: '#8b96ab66',
  text: '#e6e9ef',
  quietText: '#a3acbb',
  plate: '#0f1217d9',
  selection: '#7fb0ff',
  alert: '#f5b23d',
  healthy: '#45c48a',
  hurt: '#f2686b',
  series: ['#4cc38a', '#f5c542', '#ff6b6b', '#f08fd6', '#c2d0e0', '#ff9a4d', '#b79bff', '#4fc3f7'],
};

export const LIGHT: Palette = {
  floor: '#ffffff',
  grid: '#1c27400d',
  edge: '#cbd1dc',
  wall: '#7b869c',
  route: '#5b678066',
  text: '#1c2230',
  quietText: '#566074',
  plate: '#f1f3f7eb',
  selection: '#2563d6',
  alert: '#c27803',
  healthy: '#1d9660',
  hurt: '#d23b41',
  series: ['#16915a', '#d9a000', '#d92d35', '#cf4fa8', '#56657a', '#e06c0c', '#7a4fd6', '#0a8fcc'],
};
