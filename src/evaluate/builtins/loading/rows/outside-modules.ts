import { argument } from '../../../values/callable';
import { stringOf, TRUE, truthOf, type Value } from '../../../values/value';
import type { BuiltInRow } from './row';

const NO_PATH = "if the path does not exist on Murph's host";
const NO_WRITING = "if Murph may not write there, or the path does not exist on Murph's host";
const NO_PROGRAM = "if the program is missing or fails on Murph's host";

function optionOf(options: Value, name: string): Value | undefined {
  return options.kind === 'object' ? options.state.props.get(name)?.value : undefined;
}

export const OUTSIDE: readonly BuiltInRow[] = [
  {
    names: 'node:tls.createSecureContext',
    kind: 'unknown',
    when: 'if OpenSSL refuses a certificate, a key or a cipher',
    unless: (call) =>
      argument(call, 0).kind !== 'unknown' &&
      !['cert', 'key', 'pfx', 'ciphers'].some((name) => optionOf(argument(call, 0), name)),
  },
  {
    names: `
      node:fs.{accessSync lstatSync openSync opendirSync readdirSync readFileSync readlinkSync realpathSync
        statSync statfsSync watch} node:fs.realpathSync.native`,
    kind: 'file',
    when: NO_PATH,
    takes: ['path'],
    unless: (call) => truthOf(optionOf(argument(call, 1), 'throwIfNoEntry') ?? TRUE) === false,
    loads: "fs.statSync('/no/such/file', { throwIfNoEntry: false })",
    throws: "fs.statSync('/no/such/file')",
  },
  {
    names: 'node:fs/promises.{access lstat open opendir readdir readFile readlink realpath stat statfs}',
    kind: 'file',
    when: NO_PATH,
    isAsync: true,
    loads: "await fs.promises.access('/no/such/file').catch(() => {})",
    throws: "await fs.promises.access('/no/such/file')",
  },
  {
    names: 'node:fs.{access lstat open opendir readdir readFile readlink realpath stat statfs}',
    kind: 'file',
    when: NO_PATH,
    isAsync: true,
    needsCallback: true,
    loads: "fs.stat('/no/such/file', () => {})",
    throws: "await fs.readFile('/', 'utf8')",
  },
  {
    names: `
      node:fs.{appendFileSync chmodSync copyFileSync cpSync linkSync mkdirSync mkdtempSync renameSync rmSync
        rmdirSync symlinkSync truncateSync unlinkSync utimesSync writeFileSync}`,
    kind: 'unknown',
    when: NO_WRITING,
    takes: ['path'],
    throws: "fs.unlinkSync('/no/such/file')",
  },
  {
    names: `
      node:fs/promises.{appendFile chmod copyFile cp link mkdir mkdtemp rename rm rmdir symlink truncate unlink
        utimes writeFile}`,
    kind: 'unknown',
    when: NO_WRITING,
    isAsync: true,
  },
  {
    names: `
      node:fs.{appendFile chmod copyFile cp link mkdir mkdtemp rename rm rmdir symlink truncate unlink utimes
        writeFile}`,
    kind: 'unknown',
    when: NO_WRITING,
    isAsync: true,
    needsCallback: true,
  },
  {
    names: 'node:fs.{createReadStream createWriteStream watchFile globSync}',
    kind: 'safe',
    takes: ['path'],
    throws: 'fs.createReadStream(process.env.ACME_FILE)',
  },
  {
    names: 'node:child_process.{execSync execFileSync}',
    kind: 'host',
    when: NO_PROGRAM,
    takes: ['string'],
    loads: "try { child_process.execFileSync('/no/such/program') } catch {}",
    throws: "child_process.execFileSync('/no/such/program')",
  },
  {
    names: 'node:child_process.{exec execFile}',
    kind: 'host',
    when: NO_PROGRAM,
    isAsync: true,
    loads: "child_process.execFile('/no/such/program', () => {})",
    throws: "await util.promisify(child_process.execFile)('/no/such/program')",
  },
  {
    names: 'node:child_process.{spawn spawnSync fork}',
    kind: 'safe',
    takes: ['path'],
    loads: "child_process.spawnSync('/no/such/program').status",
    throws: 'child_process.spawnSync(process.env.ACME_PROGRAM)',
  },
  {
    names: 'node:child_process.spawnSync().*',
    kind: 'unknown',
    when: "if the program is missing on Murph's host, as its output is then null",
    throws: "child_process.spawnSync('/no/such/program').stdout.toString()",
  },
  {
    names: 'node:sqlite.DatabaseSync',
    kind: 'file',
    when: "if the database cannot be opened on Murph's host",
    takes: ['path'],
    unless: (call) => stringOf(argument(call, 0)) === ':memory:',
  },
  { names: 'node:sqlite.DatabaseSync().*', kind: 'unknown', when: 'if SQLite refuses the statement' },
  {
    names: `
      node:http.createServer node:net.{BlockList Socket createServer setDefaultAutoSelectFamily}
      node:dns.{Resolver getServers getDefaultResultOrder setDefaultResultOrder}
      node:dns/promises.{Resolver setDefaultResultOrder} node:tls.getCACertificates
      node:readline.createInterface`,
    kind: 'safe',
    loads: "new https.Agent({ keepAlive: true }).on('free', () => {})",
  },
  {
    names: 'node:http.{get request} node:https.{get request} node:net.{connect createConnection} node:tls.connect',
    kind: 'unknown',
    when: 'if the address is not valid',
    takes: ['any'],
    throws: "https.get('no address')",
  },
  { names: 'node:dns/promises.* node:dns.*', kind: 'host', when: 'if the name cannot be looked up', isAsync: true },
];
