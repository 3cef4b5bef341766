import { isInside, lookUp, resolve } from '../../files/paths';
import type { FileSystem } from '../../files/file-system';
import type { SourceFile } from '../../files/source-file';
import { quote } from '../../text/words';
import { fromHost } from '../builtins/host';
import { toText } from '../operations/conversion';
import { promiseOf } from '../operations/promises';
import { getProperty } from '../operations/properties';
import { MISSING_FILE, risk } from '../operations/rejections';
import { takeSnapshot } from '../operations/snapshots';
import { argument, type Call, newNative } from '../values/callable';
import { slotsOf } from '../values/object';
import { boolean, type External, primitive, stringOf, truthOf, unknown, type Value } from '../values/value';
import { pathOfUrl } from '../node/file-url';

const MAX_NAME_LENGTH = 100;

/** The other actions only need the path to be there. */
const READS = ['readFile', 'readdir', 'exists'];

export interface PluginFolder {
  readonly root: string;
  readonly files: FileSystem;
  sourceOf(path: string, text: string): SourceFile;
}

/**
 * Reading through `node:fs`. The plugin's own files are there wherever it is installed, so they are read for real,
 * except hidden ones such as `.env`, which hold secrets and are not installed. Any other may be missing on the host.
 */
export function readThroughFs(folder: PluginFolder, callee: External, call: Call): Value | undefined {
  const { machine, at } = call;
  const names = callee.steps.map((step) => (step.kind === 'get' ? step.name : '()')).join('.');
  const [, promises, action, sync] =
    /^(promises\.)?(readFile|readdir|exists|l?stat|access|realpath)(Sync)?$/.exec(names) ?? [];
  const isPromised = Boolean(promises) || callee.module === 'node:fs/promises';
  if (!/^node:fs\b/.test(callee.module) || !action) return undefined;
  const text = toText(machine, argument(call, 0), at);
  if (action === 'readFile') machine.trace.fileReads.push(takeSnapshot(machine, text, at));
  if (!sync && !isPromised) return undefined;

  const written = stringOf(text);
  const path = written?.startsWith('file:') && URL.canParse(written) ? pathOfUrl(new URL(written)) : written;
  const isOwn =
    path?.startsWith('/') &&
    isInside(folder.root, resolve(path)) &&
    !resolve(path).slice(folder.root.length).includes('/.');
  if (!READS.includes(action)) {
    const isThere =
      isOwn && !machine.inHandler && lookUp(folder.files, folder.root, resolve(path!))?.path === resolve(path!);
    const found = (): Value => (action === 'realpath' ? primitive(resolve(path!), at) : unknown('object', at));
    return isThere ? (isPromised ? promiseOf(machine, found, at) : found()) : undefined;
  }
  const read = (): Value => (isOwn ? readOwn(folder, action, resolve(path!), call) : readForeign(action, call, text));
  return isPromised ? promiseOf(machine, read, at, 'call') : read();
}

/** The name of a file that may hold a credential, so that what is read from it is followed. */
function credentialFileIn(path: Value | undefined): string | undefined {
  if (path?.kind === 'choice') return path.options.map(credentialFileIn).find(Boolean);
  const end = path?.kind === 'text' ? path.parts.at(-1) : stringOf(path);
  if (typeof end === 'object') return credentialFileIn(end);
  return /[\w.-]*credentials[\w.-]*$/.exec(end?.slice(-MAX_NAME_LENGTH) ?? '')?.[0];
}

function readForeign(action: string, { machine, at }: Call, path?: Value): Value {
  if (action === 'exists') {
    // From here on, the author has evidently thought of a missing file.
    machine.hasTestedFiles = true;
    return unknown('boolean', at);
  }
  const message = "Reading throws if the path does not exist on Murph's host";
  // Where a variable is set, its value is the operator's to get right.
  if (!machine.usual && path?.kind === 'unknown' && path.path?.[0] === 'env') machine.opaqueOperations++;
  else machine.mayMissFile({ message, subject: MISSING_FILE }, at);
  if (machine.inHandler) machine.mayThrow(risk(machine, message, at, MISSING_FILE));
  const name = action === 'readFile' ? credentialFileIn(path) : undefined;
  const lineage = name === undefined ? undefined : { source: ['file', name], treatments: [], key: name };
  return unknown(undefined, at, { present: true, lineage });
}

function readOwn({ root, files, sourceOf }: PluginFolder, action: string, path: string, call: Call): Value {
  const { machine, at } = call;
  const found = lookUp(files, root, path);
  const kind = found?.path === path ? found.kind : undefined;
  // While Murph runs, something may have made the file.
  if (machine.inHandler && !kind) return readForeign(action, call);
  if (action === 'exists') return boolean(kind !== undefined);
  if (kind !== (action === 'readdir' ? 'folder' : 'file')) {
    return machine.fail(
      {
        message: `The plugin has no ${action === 'readdir' ? 'folder' : 'file'} ${quote(path.slice(root.length + 1))}`,
        errorName: 'Error',
        code: 'ENOENT',
      },
      at,
    );
  }
  if (action === 'readdir') return listFolder(files, path, call);
  const text = files.read(path);
  if (typeof text !== 'string') return unknown(undefined, at);
  return primitive(text, path.endsWith('.json') ? sourceOf(path, text).span(0, 0) : at);
}

function listFolder(files: FileSystem, path: string, call: Call): Value {
  const { machine, at } = call;
  const options = argument(call, 1);
  const wants = (option: string): boolean =>
    options.kind === 'object' && truthOf(getProperty(machine, options, option, at)) !== false;
  if (wants('recursive')) return unknown('object', at);
  const entries = [...(files.list(path) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
  if (!wants('withFileTypes'))
    return fromHost(
      machine,
      entries.map(([name]) => name),
      at,
    );
  const answer = (truth: boolean): Value => newNative(machine, () => boolean(truth));
  const described = entries.map(([name, { kind }]) =>
    machine.newRecord(
      {
        name: primitive(name, at),
        parentPath: primitive(path),
        isFile: answer(kind === 'file'),
        isDirectory: answer(kind === 'folder'),
      },
      at,
    ),
  );
  return machine.newList({ items: slotsOf(described) }, at);
}
