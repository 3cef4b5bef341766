import {
  type AssumedFile,
  type Field,
  type Fields,
  fieldsOf,
  type SummaryMemory,
  type HandlerRun,
  isNullish,
  NODE_VERSIONS,
  optionsOf,
  type ParseCache,
  type Presence,
  Program,
  type Trace,
  valueOf,
} from '../evaluate';
import type { FileSystem } from '../files/file-system';
import { sourceFile } from '../files/recent-files';
import type { SourceFile } from '../files/source-file';
import { CHANNEL_FUNCTIONS, CONTRIBUTIONS, NAMED_EXPORTS } from '../murph/connector';
import { CONNECTOR_FIELDS, CREDENTIAL_FIELDS, SOURCE_FIELDS, TOOL_FIELDS } from '../murph/fields';
import { BuiltFrom } from './built-from';
import { findIgnores } from './ignores';
import { leadsToFile, readManifest } from './manifest';
import { entriesOf, LIST_KEYS, presenceOfOption, readMembers } from './members';
import type { Connector, Handler, ListedModule, ListedPath, LoadedPlugin, Plugin } from './model';
import { acrossNodes } from './node-versions';
import { readSettings } from './settings';
import { readSkill } from './skill';
import { findUnlisted } from './unlisted';

/** The properties that Murph reads, and so the getters that it runs. */
const READ_KEYS: ReadonlySet<string> = new Set([
  ...[CONNECTOR_FIELDS, CREDENTIAL_FIELDS, SOURCE_FIELDS, TOOL_FIELDS].flatMap((fields) => Object.keys(fields)),
  ...Object.values(CONTRIBUTIONS).map(({ refused }) => refused),
  ...['default', ...Object.values(NAMED_EXPORTS), 'runtime', 'capabilities', ...CHANNEL_FUNCTIONS],
]);

const ARGUMENT_NAMES: Record<Handler['role'], string[]> = {
  execute: ['input', 'context'],
  retrieve: ['request'],
  isConfigured: ['workspaceId'],
};

/** When handlers are evaluated: now, now unless remembered, or on demand, which suits a question about a few of them. */
export type Calling = 'now' | SummaryMemory | 'on-demand';

/** Reads a plugin in Murph's order, without running any of it. */
export function loadPlugin(files: FileSystem, root: string, cache: ParseCache, calling: Calling = 'now'): Plugin {
  const versions = readSettings(files, root).node?.versions ?? NODE_VERSIONS;
  // The memory is of one evaluation.
  const later = typeof calling === 'string' ? calling : 'now';
  const load = (version: string): LoadedPlugin =>
    loadOn(version, files, root, cache, version === versions[0] ? calling : later);
  return acrossNodes(versions, load, calling !== 'on-demand');
}

function loadOn(
  nodeVersion: string,
  files: FileSystem,
  root: string,
  cache: ParseCache,
  calling: Calling,
  assumedFile?: AssumedFile,
): LoadedPlugin {
  const manifest = readManifest(files, root);
  const usable = manifest.paths.filter(leadsToFile);
  const memory = typeof calling === 'string' ? undefined : calling;
  const program = new Program(root, files, cache, memory, nodeVersion, assumedFile);
  const sourceAt = (path: string): SourceFile =>
    program.sources.get(path) ?? sourceFile(path, files.read(path) as string);

  const skills = usable
    .filter(({ capability }) => capability === 'skills')
    .map((listed) => readSkill(listed, sourceAt(listed.path)));
  const loaded = usable
    .filter(({ capability }) => capability !== 'skills')
    .map((listed) => ({ listed, ...program.load(listed.path, listed.at, READ_KEYS) }));
  // Handlers run only after every module has loaded.
  const modules = loaded.map(({ listed, trace, exports }): ListedModule => {
    const exported = exportedBy(listed, exports);
    const channelTraces = listed.capability === 'channels' ? callChannel(program, exported, listed) : [];
    return { listed, file: sourceAt(listed.path), trace, exports, exported, channelTraces };
  });
  const connectors = modules
    .filter(({ listed }) => listed.capability === 'integrations')
    .flatMap((module) => readConnectors(program, module, calling));

  const sources = new Map(program.sources);
  for (const { file } of [manifest, ...skills, ...modules]) sources.set(file.path, file);
  const isWhole =
    manifest.tree !== undefined &&
    manifest.paths.every((path) => leadsToFile(path) || path.problem === 'repeated') &&
    modules.every(({ exports, trace }) => exports && trace.gaps.length === 0 && !trace.faults.some(hidesCode));
  const { parses, imports } = program;
  const builtFrom = new BuiltFrom(files, parses.values());
  for (const { file, exists } of builtFrom.sources) if (exists && !sources.has(file.path)) sources.set(file.path, file);
  const unlisted = findUnlisted(
    files,
    root,
    sources,
    modules.map(({ file }) => file),
  );
  return {
    root,
    files,
    manifest,
    skills,
    modules,
    connectors,
    sources,
    parses,
    imports,
    builtFrom,
    isWhole,
    ignores: findIgnores(parses.values(), [...skills, ...unlisted], builtFrom.sources),
    unlisted,
    assuming: (file) => loadOn(nodeVersion, files, root, cache, 'on-demand', file),
  };
}

function hidesCode({ kind, certain, subject }: Trace['faults'][number]): boolean {
  const isPackage = kind === 'import' && subject !== undefined && !subject.startsWith('.');
  return certain && !isPackage;
}

function exportedBy({ capability }: ListedPath, exports: Fields | undefined): Field | undefined {
  const byDefault = exports?.fields.get('default');
  const byName = exports?.fields.get(NAMED_EXPORTS[capability as keyof typeof NAMED_EXPORTS]);
  return byDefault && !isNullish(byDefault.value) ? byDefault : (byName ?? byDefault);
}

function callChannel(program: Program, exported: Field | undefined, { at }: ListedPath): Trace[] {
  const runtime = fieldsOf(valueOf(fieldsOf(exported?.value), 'runtime'));
  return CHANNEL_FUNCTIONS.flatMap((name) => {
    const method = valueOf(runtime, name);
    return method?.kind === 'function'
      ? program.call(method, runtime!, ['first', 'second', 'third'], method.at ?? at, true).trace
      : [];
  });
}

function readConnectors(program: Program, module: ListedModule, calling: Calling): Connector[] {
  const exported = module.exported?.value;
  return (exported ? optionsOf(exported) : []).flatMap((object, index) =>
    object.kind === 'fields' && object.className !== 'Promise'
      ? readConnector(program, module, object, presenceOfOption(exported!, index), calling)
      : [],
  );
}

function readConnector(
  program: Program,
  module: ListedModule,
  object: Fields,
  presence: Presence,
  calling: Calling,
): Connector {
  const fallback = object.at ?? module.listed.at;
  function handlerOf(owner: Fields, role: Handler['role']): Handler | undefined {
    const field = owner.fields.get(role);
    if (!field || !optionsOf(field.value).some(({ kind }) => kind === 'function' || kind === 'reference'))
      return undefined;
    const at = { ...(field.keyAt ?? field.at ?? fallback) };
    const call = (): HandlerRun => program.call(field.value, owner, ARGUMENT_NAMES[role], at, role !== 'isConfigured');
    return calling === 'on-demand' ? calledOnDemand(role, field, call) : { role, field, ...call() };
  }
  const entries = {
    tool: entriesOf(object.fields.get(LIST_KEYS.tool)),
    source: entriesOf(object.fields.get(LIST_KEYS.source)),
  };
  const id = object.fields.get('id')?.value;
  return {
    module,
    object,
    presence,
    id: id?.kind === 'known' && typeof id.value === 'string' ? id.value : undefined,
    credential: fieldsOf(valueOf(object, 'credential')),
    entries,
    tools: readMembers('tool', entries.tool, fallback, handlerOf),
    sources: readMembers('source', entries.source, fallback, handlerOf),
    isConfigured: handlerOf(object, 'isConfigured'),
  };
}

function calledOnDemand(role: Handler['role'], field: Field, call: () => HandlerRun): Handler {
  let outcome: HandlerRun | undefined;
  return {
    role,
    field,
    get trace() {
      return (outcome ??= call()).trace;
    },
    get result() {
      return (outcome ??= call()).result;
    },
  };
}
