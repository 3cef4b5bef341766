import { type Capability, MANIFEST_FILE } from '../murph/layout';
import { BUILT_IN_NAMES, ID_RULE, isValidId, type NameKind, SPECIAL_IDS } from '../murph/names';
import { quote } from '../text/words';
import { connectorModule, type ConnectorOptions, describeConnector } from './connector';
import { envKeyFor } from './credential';
import { type Identity, searchToolName, sourceName } from './members';
import { skillFile } from './skill';
import { sourcePath, typeScriptFiles } from './typescript';

export interface ManifestOptions extends Identity {
  readonly description: string;
  readonly capabilities: Partial<Record<Capability, readonly string[]>>;
}

export function manifestFile({ id, name, description, capabilities }: ManifestOptions): string {
  const lists = Object.entries(capabilities).map(([key, paths]) => `    "${key}": ${JSON.stringify(paths)}`);
  return `{
  "id": ${JSON.stringify(id)},
  "name": ${JSON.stringify(name)},
  "description": ${JSON.stringify(description)},
  "version": "0.1.0",
  "capabilities": {
${lists.join(',\n')}
  }
}
`;
}

export interface ScaffoldOptions extends ConnectorOptions {
  readonly typescript?: boolean;
}

/** A new plugin's files, by their paths in its folder: the manifest, the connector, the skill. Ask `idProblem` first. */
export function scaffold(options: ScaffoldOptions): Map<string, string> {
  const { id, name } = options;
  const [module, skill] = [connectorPath(id), `skills/${id}.md`];
  const capabilities = { integrations: [module], skills: [skill] };
  // The header has no quoting, so it speaks of the source, whose name needs none and follows a rename.
  const source = sourceName(id);
  const header = { name: skillName(id), description: `Ground replies in what ${source} finds.`, sourceNames: [source] };
  return new Map([
    [MANIFEST_FILE, manifestFile({ id, name, description: describeConnector(name), capabilities })],
    ...(options.typescript ? typeScriptFiles(options, module) : [[module, connectorModule(options)] as const]),
    [skill, skillFile(header)],
  ]);
}

function connectorPath(id: string): string {
  return `integrations/${id}.mjs`;
}

/** The file in which the author writes the connector. */
export function mainFile({ id, typescript }: ScaffoldOptions): string {
  return typescript ? sourcePath(id) : connectorPath(id);
}

/** What is left for the author to do in a new plugin. */
export function nextStep(options: ScaffoldOptions): string {
  const { id, authType, typescript } = options;
  const task =
    authType === 'path'
      ? `set ${envKeyFor(id, authType)} to a folder of Markdown files`
      : `point search() in ${mainFile(options)} at your service`;
  return typescript
    ? `Next, run "npm install" and "npm run watch" in its folder, to build as you save. Then ${task}.`
    : `Next, ${task}.`;
}

function skillName(id: string): string {
  return `${id}-context`;
}

/** Why a new plugin cannot have this id, or nothing. `holderOf` names the neighbour that has a name. */
export function idProblem(
  id: string,
  holderOf?: (kind: NameKind, name: string) => string | undefined,
): string | undefined {
  if (!isValidId(id)) return `${quote(id)} is not a valid id. Use ${ID_RULE}.`;
  const taken = (what: string): string => `The id ${quote(id)} is taken: ${what}. Choose another.`;
  const special = SPECIAL_IDS.get(id);
  if (special) return taken(`Murph ${special}`);
  const wanted = [
    ['connector', id],
    ['tool', searchToolName(id)],
    ['source', sourceName(id)],
    ['skill', skillName(id)],
  ] as const;
  for (const [kind, name] of wanted) {
    if (BUILT_IN_NAMES[kind].has(name)) return taken(`Murph has a built-in ${kind} named ${quote(name)}`);
    const holder = holderOf?.(kind, name);
    if (holder !== undefined) return taken(`the plugin in ${quote(holder)} has a ${kind} named ${quote(name)}`);
  }
  return undefined;
}

/** `help-desk` gives `Help Desk`. */
export function nameFor(id: string): string {
  return id
    .replace(/[._-]+/g, ' ')
    .trim()
    .replace(/\b[a-z]/g, (initial) => initial.toUpperCase());
}
