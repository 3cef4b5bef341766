import fs from 'node:fs';
import path from 'node:path';
import { knownString, outlineOf, valueOf } from '../evaluate';
import { CREDENTIALS_FILE, DEFAULT_HOME_FOLDER } from '../murph/layout';
import type { Plugin } from '../plugin/model';
import { runsOf } from '../plugin/traces';
import type { VariableKind } from '../plugin/variable-names';
import { variableKind } from '../plugin/variables';

/** What Node needs to find programs, reach the network and trust certificates. */
const INHERITED =
  /^(PATH|PATHEXT|SYSTEMROOT|WINDIR|COMSPEC|(HTTPS?|ALL|NO)_PROXY|NODE_USE_ENV_PROXY|NODE_USE_SYSTEM_CA|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;
/** Set by the run itself, or able to load code ahead of the guard. */
const RESERVED =
  /^(HOME|USERPROFILE|TMPDIR|TE?MP|MURPH_HOME|MURPH_CREDENTIALS_PATH|NODE_OPTIONS|NODE_PATH|ELECTRON_RUN_AS_NODE|(LD|DYLD)_\w+)$/i;

export type Values = Readonly<Record<string, string | undefined>>;

export function isPassable(name: string): boolean {
  return /^[^\s=*\0]+$/.test(name) && !INHERITED.test(name) && !RESERVED.test(name);
}

/** `*` among them stands for a read of any variable, or of all. */
export function namesRead(plugin: Plugin): Set<string> {
  const reads = runsOf(plugin).flatMap(({ trace }) => trace.reads);
  return new Set(reads.flatMap(({ path: [from, name] }) => (from === 'env' && name ? [name] : [])));
}

/** What is a secret to one plugin is a secret. */
export function kindAmong(plugins: readonly Plugin[], name: string): VariableKind | undefined {
  const kinds = plugins.map((plugin) => variableKind(plugin, name));
  return kinds.includes('secret') ? 'secret' : kinds.find((kind) => kind !== undefined);
}

export function inheritedFrom(environment: Values): Values {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => INHERITED.test(name)));
}

/** Makes an empty Murph home in the scratch folder, and gives the variables that lead there and nowhere else. */
export function furnish(scratch: string, plugins: readonly Plugin[], values: Values): Values {
  const home = path.join(scratch, DEFAULT_HOME_FOLDER);
  const store = path.join(home, CREDENTIALS_FILE);
  fs.mkdirSync(home);
  const credentials = plugins.flatMap((plugin) => storedKeys(plugin, values));
  fs.writeFileSync(store, JSON.stringify({ version: 1, credentials }), { mode: 0o600 });
  const folders = ['HOME', 'USERPROFILE', 'TMPDIR', 'TMP', 'TEMP'].map((name) => [name, scratch]);
  return { ...Object.fromEntries(folders), MURPH_HOME: home, MURPH_CREDENTIALS_PATH: store };
}

/** A key touches the disk only for a connector that reads Murph's store and not its own variable. */
function storedKeys(plugin: Plugin, values: Values): object[] {
  const read = namesRead(plugin);
  const files = runsOf(plugin).flatMap(({ trace }) => trace.fileReads);
  if (!read.has('MURPH_CREDENTIALS_PATH') && !files.some((file) => outlineOf(file).includes(CREDENTIALS_FILE)))
    return [];
  return plugin.connectors.flatMap(({ id, credential }) => {
    const [name = '', key] = ['envKey', 'credentialKind'].map((field) => knownString(valueOf(credential, field)));
    return values[name] && !read.has(name) ? [{ provider: id, key, value: values[name] }] : [];
  });
}
