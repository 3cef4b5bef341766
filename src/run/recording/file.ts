import Ajv, { type ValidateFunction } from 'ajv';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { disk } from '../../files/disk';
import { join, relative } from '../../files/paths';
import { saveTexts } from '../../files/save';
import { SourceFile } from '../../files/source-file';
import { SESSION_MODES } from '../../murph/connector';
import { RECORDING_EXTENSION, type SavedTest, TESTS_FOLDER } from '../../protocol/test';
import { FORMAT_VERSION, type Recording } from './format';

const TEXT = { type: 'string' };
const TEXTS = { type: ['string', 'array'], items: TEXT };
const MS = { type: 'number', minimum: 0 };
const MESSAGE = { headers: { type: 'object', additionalProperties: TEXTS }, json: true, text: TEXTS, base64: TEXT };

function objectOf(required: readonly string[], properties: object): object {
  return { type: 'object', required, properties, additionalProperties: false };
}

const SCHEMA = objectOf(['run', 'clock', 'timeZone', 'seed', 'variables', 'exchanges', 'expected'], {
  version: true,
  run: {
    ...objectOf([], {
      ...Object.fromEntries(['tool', 'source', 'isConfigured', 'ask', 'thread', 'focus'].map((key) => [key, TEXT])),
      input: true,
      mode: { enum: SESSION_MODES },
      disabled: { type: 'boolean' },
    }),
    oneOf: ['tool', 'source', 'isConfigured', 'ask'].map((key) => ({ required: [key] })),
  },
  clock: { type: 'string', format: 'date' },
  timeZone: TEXT,
  seed: TEXT,
  variables: { type: 'object', additionalProperties: TEXT },
  exchanges: {
    type: 'array',
    items: objectOf(['request'], {
      request: objectOf(['method', 'url'], { method: TEXT, url: TEXT, ...MESSAGE }),
      response: objectOf(['status'], {
        status: { type: 'integer', minimum: 200, maximum: 999 },
        ms: MS,
        isUnfinished: { type: 'boolean' },
        ...MESSAGE,
      }),
      error: objectOf(['message', 'ms'], { code: TEXT, message: TEXT, ms: MS }),
    }),
  },
  expected: true,
});

let validate: ValidateFunction<Recording> | undefined;

export interface RecordingFile {
  readonly file: SourceFile;
  readonly recording: Recording;
}

/** The plugin's recordings, by name. No file is opened. */
export function listRecordings(root: string): SavedTest[] {
  const pathsIn = (folder: string): string[] =>
    [...(disk.list(folder) ?? [])].flatMap(([name, { kind, isLink }]) => {
      if (kind === 'file') return name.endsWith(RECORDING_EXTENSION) ? join(folder, name) : [];
      return isLink || name === 'node_modules' ? [] : pathsIn(join(folder, name));
    });
  const folder = join(root, TESTS_FOLDER);
  return pathsIn(folder)
    .sort()
    .map((path) => ({ root, path, name: relative(folder, path).slice(0, -RECORDING_EXTENSION.length) }));
}

/** What is wrong with a name for a new recording, if anything. It must be a file's name on every system. */
export function nameFault(name: string): string | undefined {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,99}$/u.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name))
    return undefined;
  return 'A test is named with up to 100 letters, digits, spaces, dots, dashes and underscores, as in "search-refunds".';
}

export function testNamed(root: string, name: string): SavedTest {
  const bare = name.endsWith(RECORDING_EXTENSION) ? name.slice(0, -RECORDING_EXTENSION.length) : name;
  return { root, name: bare, path: join(root, TESTS_FOLDER, bare + RECORDING_EXTENSION) };
}

/** The recording, or why it cannot be used. */
export function readRecording(path: string): RecordingFile | { readonly fault: string } {
  const raw = disk.read(path);
  if (typeof raw !== 'string')
    return { fault: `The recording cannot be read: it is ${raw.problem.replace('-', ' ')}.` };
  const file = new SourceFile(path, raw);
  let recording: unknown;
  try {
    recording = JSON.parse(file.text);
  } catch (error) {
    return { fault: `The recording is not valid JSON: ${(error as Error).message}` };
  }
  const { version } = Object(recording) as { version?: unknown };
  if (version !== FORMAT_VERSION) {
    const advice = Number(version) > FORMAT_VERSION ? 'Update the kit.' : 'Record it again.';
    return {
      fault: `The recording has version ${JSON.stringify(version)}, and this kit reads ${FORMAT_VERSION}. ${advice}`,
    };
  }
  const formats = { date: (text: string) => !Number.isNaN(Date.parse(text)) };
  validate ??= new Ajv({ strict: false, meta: false, validateSchema: false, formats }).compile<Recording>(SCHEMA);
  if (validate(recording)) return { file, recording };
  const { instancePath, message, params } = validate.errors![0]!;
  return {
    fault: `In the recording, ${instancePath || 'the top level'} ${message}${params.additionalProperty ? `: "${params.additionalProperty}"` : ''}.`,
  };
}

/** A file that is there keeps its line endings. */
export function writeRecording(path: string, recording: Recording): void {
  const old = disk.read(path);
  const text = `${JSON.stringify(recording, null, 2)}\n`;
  saveTexts(new Map([[path, typeof old === 'string' && old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text]]));
}

/** The one-based line of a part of a recording. */
export function lineOf(file: SourceFile, location: readonly (string | number)[]): number | undefined {
  const node = findNodeAtLocation(parseTree(file.text)!, [...location]);
  return node && file.positionAt(node.offset).line + 1;
}
