// Loaded ahead of the app, this holds back its first window until the harness calls `openWindows`.
// Playwright can wait for ever on a page that it attaches to in the middle of its first navigation.
const { app } = require('electron');

process.argv.splice(process.argv.indexOf('-r'), 2);
const released = new Promise((release) => (globalThis.openWindows = release));
const ready = app.whenReady();
app.whenReady = () => released.then(() => ready);
