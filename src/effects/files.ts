import { constants } from 'node:fs';
import type { Snapshot } from '../evaluate';
import { hasHole, isHole } from '../text/holes';
import { wordSet } from '../text/words';
import { type Classification, type Effect, gravest, READ, shown, unknown, WRITE } from './effect';
import { fieldOf, optionsOf, snapshotOf, textsOf } from './values';

/** Of `node:fs`, its file handles, and the packages that extend it. Each also has a `Sync` form. */
const WRITERS =
  wordSet(`writeFile appendFile createWriteStream mkdir mkdtemp mkdtempDisposable rm rmdir unlink rename copyFile cp
  link symlink truncate ftruncate chmod fchmod lchmod chown fchown lchown utimes futimes lutimes WriteStream
  copy move remove emptyDir ensureDir ensureFile ensureLink ensureSymlink createFile mkdirp mkdirs outputFile outputJson
  outputJSON writeJson writeJSON`);
const READERS =
  wordSet(`readFile createReadStream readdir opendir readlink realpath stat lstat statfs access exists glob watch
  watchFile openAsBlob pathExists readJson readJSON`);
export const DESTINATION_SECOND = wordSet('copyFile cp copy link symlink');
const WRITING_BITS = constants.O_WRONLY | constants.O_RDWR | constants.O_CREAT | constants.O_TRUNC | constants.O_APPEND;
const NO_FILE = /^([12]|\/dev\/(null|stdout|stderr|tty))$/;

/** For a function of `node:fs` called with real arguments. Nothing, if it touches no file by itself. */
export function classifyFile(operation: string, args: readonly unknown[]): Effect | undefined {
  const isData = (arg: unknown): boolean => ArrayBuffer.isView(arg) || arg instanceof URL;
  return classifyFileCall(
    operation,
    args.map((arg, index) => snapshotOf(isData(arg) ? (index === 0 ? String(arg) : '') : arg)),
  );
}

export function classifyFileCall(operation: string, args: readonly Snapshot[]): Effect | undefined {
  const name = operation.replace(/Sync$/, '');
  const target = args[DESTINATION_SECOND.has(name) ? 1 : 0];
  const paths = textsOf(target);
  const flags = name === 'open' ? args[1] : READERS.has(name) ? fieldOf(args[1], /^flags?$/) : undefined;
  const verdict = WRITERS.has(name)
    ? WRITE
    : name === 'open' || READERS.has(name)
      ? (gravest(optionsOf(flags).map(judgeFlags)) ?? READ)
      : undefined;
  if (!verdict || (paths.length > 0 && paths.every((path) => NO_FILE.test(path)))) return undefined;
  const file = paths[0]?.split(/[/\\]/).at(-1) ?? '';
  return {
    ...verdict,
    summary: `${name} ${isHole(file) ? '' : shown(file)}`.trim(),
    detail: { channel: 'file', operation: name },
  };
}

function judgeFlags(flags: Snapshot): Classification {
  if (flags.kind === 'function') return READ;
  if (flags.kind === 'known' && typeof flags.value === 'number') return flags.value & WRITING_BITS ? WRITE : READ;
  const constant = flags.kind === 'reference' ? flags.steps.at(-1) : undefined;
  if (constant?.kind === 'get' && constant.name?.startsWith('O_'))
    return /^O_(WRONLY|RDWR|CREAT|TRUNC|APPEND)$/.test(constant.name) ? WRITE : READ;
  const texts = textsOf(flags);
  if (texts.some((text) => /[wa+]/.test(text))) return WRITE;
  return texts.some(hasHole) ? unknown('the flags that it opens the file with are not known') : READ;
}
