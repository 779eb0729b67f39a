declare module 'virtual:needs-the-plug-in-from-espalier/vite' {
  const base64: string;
  export default base64;
}

interface ImportMeta {
  readonly hot?: import('vite/types/hot.js').ViteHotContext;
}
