import { disk } from '../files/disk';
import { basename, isInside, join, relative } from '../files/paths';
import type { Plugin } from '../plugin/model';
import { RECORDING_EXTENSION } from '../protocol/test';
import { secretsInText } from '../run/secrets/in-text';
import { looksLikeToken, type Secret } from '../run/secrets/secret';
import { packagesOf } from './packages';

/** Hidden files are a checkout's own: `.git`, `.env`, `.npmrc`. */
const PRIVATE_NAME =
  /^\.|\.(env|key|p8|p12|pfx|ppk|jks|keystore|kdbx)$|^_?netrc$|^env\.(local|dev|prod|stag)[a-z]*$|^id_(rsa|dsa|ecdsa|ed25519)|^(secrets?|credentials?|tokens?|cookies|api[_-]?keys?|client_secret.*)(\..+)?\.(json|ya?ml|toml|ini|txt)$|\.env\.(local|bak|backup|old|orig)$/i;
/** A published package is copied as it is. One that is linked from a checkout may have these. */
const PRIVATE_IN_PACKAGE = /^(\.git|\.npmrc|\.env(\..*)?)$/;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/;
const MAX_TOKEN_FILE_LENGTH = 8000;

export interface Contents {
  /** By the path in the copy, the file to copy. */
  readonly files: ReadonlyMap<string, string>;
  /** The same for folders, whose modes the copy takes over. */
  readonly folders: ReadonlyMap<string, string>;
  readonly leftOut: readonly string[];
  /** Dependencies that are declared but not installed. */
  readonly missing: readonly string[];
}

/** What an installed copy holds: the plugin's own files without its secrets, and the packages that they need. */
export function contentsOf(plugin: Plugin, home: string): Contents {
  const files = new Map<string, string>();
  const folders = new Map<string, string>();
  const leftOut: string[] = [];

  function add(root: string, into: string, isPrivate: (path: string) => boolean): void {
    const realRoot = disk.realPath(root);
    function walk(folder: string, above: readonly string[]): void {
      folders.set(join(into, relative(root, folder)), folder);
      for (const [name, { kind, isLink }] of disk.list(folder) ?? []) {
        const path = join(folder, name);
        const real = isLink ? disk.realPath(path) : join(above.at(-1)!, name);
        if (name === 'node_modules' || real === home || above.includes(real)) continue;
        // A link may lead to anything on this machine. Outside, only what the plugin imports is taken along.
        const isStray = !isInside(realRoot, real) && ![...plugin.sources.keys()].some((each) => isInside(path, each));
        const hidesPrivate =
          isLink && isInside(realRoot, real) && relative(realRoot, real).split('/').some(isHiddenOrKey);
        const copy = join(into, relative(root, path));
        if (isStray || hidesPrivate || isPrivate(path)) leftOut.push(copy);
        else if (kind === 'folder') walk(path, [...above, real]);
        else files.set(copy, path);
      }
    }
    walk(root, [realRoot]);
  }

  const isOwnPrivate = (path: string): boolean =>
    isHiddenOrKey(basename(path)) || (!plugin.parses.has(path) && holdsKey(path));
  add(plugin.root, '', isOwnPrivate);
  const { placed, missing } = packagesOf(plugin);
  for (const [into, folder] of placed) {
    const isPublished = folder.includes('/node_modules/');
    add(folder, into, isPublished ? (path) => PRIVATE_IN_PACKAGE.test(basename(path)) : isOwnPrivate);
  }
  return { files, folders, leftOut: leftOut.sort(), missing };
}

function isHiddenOrKey(name: string): boolean {
  return PRIVATE_NAME.test(name);
}

function holdsKey(path: string): boolean {
  const text = /\.([cm]?[jt]s|md)$/.test(path) ? undefined : disk.read(path);
  if (typeof text !== 'string') return false;
  // A recording holds stand-ins, and a long file with a token in it is more likely an API's description.
  const mayBeTokenFile = text.length <= MAX_TOKEN_FILE_LENGTH && !path.endsWith(RECORDING_EXTENSION);
  const isToken = (secret: Secret): boolean => secret.isCredential && looksLikeToken(secret.text);
  return PRIVATE_KEY.test(text) || (mayBeTokenFile && secretsInText(text, '').some(isToken));
}
