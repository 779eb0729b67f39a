// A browser for tests: one plain window of Electron, with nothing of the app in it.
import { app, BrowserWindow } from 'electron';

app.setPath('userData', process.env.BROWSER_USER_DATA);
void app.whenReady().then(() => {
  const size = { width: 1440, height: 860, useContentSize: true };
  const window = new BrowserWindow({ ...size, webPreferences: { backgroundThrottling: false } });
  window.removeMenu();
  return window.loadURL('about:blank');
});
