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
/** Only a start in the background writes it. A plain `murph start` leaves an old one as it is. */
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

/** Connector modules in this folder of the home, or the `index` of a folder in it, load before any plugin. */
export const HOME_CONNECTORS = { folder: 'integrations', extensions: ['.js', '.mjs'], exports: ['default', 'adapter'] };

/** As Murph's documented container is set up. Its home is a named volume, which no folder of the host's shows. */
export const CONTAINER = { name: 'murph', home: '/data', composeFile: 'deploy/docker-compose.yml' };

/** Murph Agent, the coding agent, loads each `<name>/SKILL.md` from the skills folder of its own folder. */
export const AGENT = {
  folderVariable: 'MURPH_AGENT_DIR',
  folderInHome: 'pi-agent',
  skillsFolder: 'skills',
  skillFile: 'SKILL.md',
};
