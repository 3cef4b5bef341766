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
/** Connector modules with no manifest, which load before any plugin. */
export const HOME_CONNECTORS_FOLDER = 'integrations';

/** Murph walks each folder as Node lists it: by character code, so `bundles` comes before `context`, and `Z` before `a`. */
export function inLoadOrder(paths: readonly string[]): string[] {
  // A folder's contents come before a longer name that starts with the folder's.
  const keyOf = (path: string): string => path.replaceAll('/', '\0');
  return paths.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}
