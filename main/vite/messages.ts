// What the plug-in and the page agree on. Over Vite's socket they say:
// - `espalier:hello`, from a page that has imported the pack;
// - `espalier:pack`, to a page: the last good pack, in base64. The project's errors follow it;
// - `espalier:refused`, from a page whose game cannot run that pack: why.

export const PLUGIN_NAME = 'espalier';

/** Its default export is the pack in base64. Without the plug-in, Vite's complaint shows this name. */
export const PACK_MODULE = 'virtual:needs-the-plug-in-from-espalier/vite';
