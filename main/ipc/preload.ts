import { contextBridge, ipcRenderer, webFrame, webUtils } from 'electron';
import type { Bridge } from './contract';

const bridge: Bridge = {
  platform: process.platform,
  zoomFactor: () => webFrame.getZoomFactor(),
  request: async (name, args) =>
    name === 'import.drop'
      ? { error: 'Refused: only a drop may name files.' }
      : ipcRenderer.invoke('request', name, args),
  drop: (files) =>
    ipcRenderer.invoke('request', 'import.drop', [
      files.map((file) => webUtils.getPathForFile(file)),
    ]),
  listen(listener) {
    ipcRenderer.on('event', (_event, name, args) => listener(name, args));
  },
};
contextBridge.exposeInMainWorld('espalier', bridge);

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on('debug-port', ({ ports }) => window.postMessage('debug-port', '/', ports));
