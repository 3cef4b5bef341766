export const MANIFEST_FILE = 'plugin.json';

/** The lists of paths under `capabilities`, in the order that Murph loads them. */
export const CAPABILITIES = ['skills', 'integrations', 'channels'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** A plugin is `<home>/plugins/<category>/<id>` or, the older way, `<home>/plugins/<id>`. */
export const PLUGINS_FOLDER = 'plugins';
export const CATEGORIES = ['channels', 'tools', 'skills', 'context', 'bundles'] as const;
export type Category = (typeof CATEGORIES)[number];

/** The home is `$MURPH_HOME`, else this folder in the user's own. */
export const DEFAULT_HOME_FOLDER = '.murph';
export const CREDENTIALS_FILE = '.credentials';
/** `murph start` and `murph restart` write it. */
export const PID_FILE = 'murph.pid';
export const HOME_SKILLS_FOLDER = 'skills';
