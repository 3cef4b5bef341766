// What a call of each built-in that the evaluator does not model means for loading. One that is not here makes the verdict unknown.
import { argument, type Call } from '../../values/callable';
import { stringOf, truthOf, type Value } from '../../values/value';
import type { Parameter } from './parameters';

export interface BuiltInRow {
  /**
   * `Owner.*` is any function of that owner, and `name().method` a method of what a module's function made.
   * Other such methods go by the row of the function itself.
   */
  readonly names: string;
  /**
   * - `pure`: it has no side effects, not even a deprecation warning, gives no promise, and takes time in proportion to its arguments. So it is tried.
   * - `safe`: it does not throw, once it has what it `takes`.
   * - `host`: it throws on a host that lacks something.
   * - `file`: the same, unless the code has tested for the file.
   * - `unknown`: whether it throws cannot be told.
   */
  readonly kind: 'pure' | 'safe' | 'host' | 'file' | 'unknown';
  /** Completes "It throws…". */
  readonly when?: string;
  /** It only starts the work, so that it fails where its result is awaited. */
  readonly isAsync?: true;
  /** Its parameters, as far as a wrong argument makes it throw. */
  readonly takes?: readonly Parameter[];
  readonly needsCallback?: true;
  /** Such a call is safe. */
  readonly unless?: (call: Call) => boolean;
  readonly gives?: 'string' | 'number';
  /** Top levels that the tests put to Node and to the evaluator. Built-in modules go by their names. */
  readonly loads?: string;
  readonly throws?: string;
}

function within(owner: string, names: string): string {
  return names.replace(/\S+/g, `${owner}.$&`);
}

function isOptionOff(options: Value, name: string): boolean {
  const slot = options.kind === 'object' ? options.state.props.get(name) : undefined;
  return slot !== undefined && truthOf(slot.value) === false;
}

const FILE_READS = 'access lstat open opendir readdir readFile readlink realpath stat statfs';
const FILE_WRITES =
  'appendFile chmod copyFile cp link mkdir mkdtemp rename rm rmdir symlink truncate unlink utimes writeFile';
const NO_PATH = "if the path does not exist on Murph's host";
const NO_WRITING = "if Murph may not write there, or the path does not exist on Murph's host";
const NO_PROGRAM = "if the program is missing or fails on Murph's host";

const LANGUAGE: readonly BuiltInRow[] = [
  {
    names: 'Date Date.* Date.prototype.*',
    kind: 'pure',
    loads: 'new Date(Date.now() - 1000).toISOString().slice(0, 10)',
    throws: "new Date('soon').toISOString()",
  },
  {
    names: `Intl.* ${'Collator DateTimeFormat DisplayNames DurationFormat ListFormat Locale NumberFormat PluralRules RelativeTimeFormat Segmenter'.replace(/\w+/g, 'Intl.$&.* Intl.$&.prototype.*')}`,
    kind: 'pure',
    loads: "new Intl.RelativeTimeFormat('en').format(-1, 'day')",
    throws: "new Intl.DateTimeFormat('en', { timeZone: 'Europe/Nowhere' })",
  },
  {
    names:
      'BigInt Number.prototype.* Boolean.prototype.* Math.* escape unescape String.prototype.localeCompare String.prototype.toLocaleLowerCase String.prototype.toLocaleUpperCase',
    kind: 'pure',
    loads: "(1234.5).toLocaleString('de') + BigInt('12')",
    throws: '(1).toPrecision(0)',
  },
  {
    names: `ArrayBuffer SharedArrayBuffer DataView ArrayBuffer.* ArrayBuffer.prototype.* DataView.prototype.* TypedArray.* TypedArray.prototype.* Uint8ClampedArray ${'Int8 Int16 Int32 Uint8 Uint16 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'.replace(/\w+/g, '$&Array')}`,
    kind: 'pure',
    loads: 'new DataView(new ArrayBuffer(8)).getInt32(0) + Uint8Array.from([1]).fill(2).length',
    throws: 'new Uint8Array(-1)',
  },
  {
    names: 'AggregateError WeakRef',
    kind: 'pure',
    loads: 'new WeakRef({})',
    throws: 'new WeakRef(1)',
  },
  { names: 'FinalizationRegistry', kind: 'safe', takes: ['function'], throws: 'new FinalizationRegistry()' },
  {
    names: `SuppressedError DisposableStack AsyncDisposableStack BigInt.* Error.* RegExp.* Object.* Reflect.* ${'BigInt Error Function Object RegExp String Symbol Array Iterator Map Set WeakRef FinalizationRegistry DisposableStack AsyncDisposableStack'.replace(/\w+/g, '$&.prototype.*')}`,
    kind: 'safe',
    loads: 'Error.captureStackTrace({}); String(() => {}); Reflect.isExtensible({})',
  },
];

const WEB: readonly BuiltInRow[] = [
  {
    names:
      'Buffer.* Buffer.prototype.* TextDecoder TextDecoder.prototype.* TextEncoder TextEncoder.prototype.* Event CustomEvent DOMException Blob File Response Response.json Response.error Response.redirect',
    kind: 'pure',
    loads: "new TextDecoder().decode(Buffer.concat([Buffer.alloc(1e6), new TextEncoder().encode('a')]))",
    throws: "Buffer.from('a').toString('utf9')",
  },
  {
    names:
      'AbortController AbortController.prototype.* AbortSignal.abort EventTarget EventTarget.prototype.* Event.prototype.* Blob.prototype.* Response.prototype.* ReadableStream WritableStream TransformStream TextDecoderStream TextEncoderStream MessageChannel URL.parse URLPattern URLPattern.prototype.* Headers.prototype.* URLSearchParams.prototype.*',
    kind: 'safe',
    loads: "new AbortController().signal.addEventListener('abort', () => {}); new Blob(['a'])",
  },
  {
    names: 'AbortSignal.any Crypto.prototype.getRandomValues',
    kind: 'safe',
    takes: ['object'],
    loads: 'AbortSignal.any([AbortSignal.timeout(1)])',
    throws: 'AbortSignal.any()',
  },
  { names: 'AbortSignal.timeout', kind: 'safe', takes: ['count'], throws: "AbortSignal.timeout('1')" },
  { names: 'Crypto.prototype.randomUUID', kind: 'safe', gives: 'string', loads: 'globalThis.crypto.randomUUID()' },
  {
    names: 'SubtleCrypto.prototype.digest',
    kind: 'safe',
    takes: ['digest', 'data'],
    loads: "await globalThis.crypto.subtle.digest('SHA-256', new Uint8Array(1))",
    throws: "await globalThis.crypto.subtle.digest('SHA-257', new Uint8Array(1))",
  },
  { names: 'Performance.prototype.now process.uptime', kind: 'safe', gives: 'number', loads: 'performance.now()' },
  {
    names: `Performance.prototype.mark PerformanceObserver console.* process.hrtime.* process.memoryUsage.* ${within('process', 'hrtime memoryUsage cpuUsage resourceUsage availableMemory constrainedMemory emitWarning getuid getgid geteuid getegid umask setSourceMapsEnabled')}`,
    kind: 'safe',
    loads: 'process.hrtime.bigint(); process.memoryUsage().rss',
  },
  {
    names: 'process.chdir',
    kind: 'file',
    when: NO_PATH,
    takes: ['string'],
    throws: "process.chdir('/no/such/folder')",
  },
];

const COMPUTING_MODULES: readonly BuiltInRow[] = [
  {
    names: `node:querystring.* node:string_decoder.StringDecoder ${within('node:path', 'format toNamespacedPath')} ${within('node:path/win32', 'basename dirname extname format isAbsolute join normalize parse')} ${within('node:url', 'domainToASCII domainToUnicode')} ${within('node:util', 'MIMEType stripVTControlCharacters toUSVString parseEnv')} ${within('node:http', 'validateHeaderName validateHeaderValue')} ${within('node:buffer', 'atob btoa isAscii isUtf8')} ${within('node:net', 'isIP isIPv4 isIPv6')} node:crypto.timingSafeEqual node:crypto.randomInt`,
    kind: 'pure',
    loads: "querystring.stringify({ a: 1 }); new util.MIMEType('text/html')",
    throws: "new util.MIMEType('html')",
  },
  {
    names: `node:util/types.* ${within('node:util', 'inspect debuglog debug formatWithOptions isDeepStrictEqual styleText getSystemErrorMap log isArray isBoolean isBuffer isDate isError isFunction isNull isNullOrUndefined isNumber isObject isPrimitive isRegExp isString isSymbol isUndefined _extend')} node:module.isBuiltin node:tty.isatty node:v8.getHeapStatistics`,
    kind: 'safe',
    loads: "util.debuglog('acme')('%s', util.inspect(util.types.isDate(1)))",
  },
  {
    names:
      'Buffer node:punycode.* node:url.resolve node:url.parse node:url.format node:url.urlToHttpOptions node:diagnostics_channel.* node:path.matchesGlob',
    kind: 'safe',
    takes: ['any'],
    loads: "url.format(url.parse('https://acme.example.com'))",
    throws: 'url.parse(process.env.ACME_URL)',
  },
  {
    names: 'node:util.inherits',
    kind: 'safe',
    takes: ['function', 'function'],
    throws: 'util.inherits(function () {}, undefined)',
  },
  {
    names: within(
      'node:os',
      'arch availableParallelism cpus endianness freemem homedir hostname loadavg machine networkInterfaces platform release tmpdir totalmem type uptime version',
    ),
    kind: 'safe',
    loads: 'os.hostname().split(".")[0] + os.cpus().length',
  },
  { names: 'node:os.userInfo', kind: 'unknown', when: "if Murph's user has no entry in the host's list of users" },
  {
    names: `node:events node:events.prototype.* ${within('node:events', 'on getEventListeners getMaxListeners setMaxListeners listenerCount')} node:async_hooks.* node:async_hooks.AsyncLocalStorage.* ${within('node:stream', 'Readable Readable.from Writable Duplex Transform PassThrough')} node:stream node:perf_hooks.createHistogram node:perf_hooks.monitorEventLoopDelay node:timers/promises.* node:timers/promises.scheduler.*`,
    kind: 'safe',
    loads: 'new events.EventEmitter().setMaxListeners(50); new async_hooks.AsyncLocalStorage()',
  },
  {
    names: 'node:events().setMaxListeners node:events.prototype.setMaxListeners',
    kind: 'safe',
    takes: ['count'],
    throws: 'new events.EventEmitter().setMaxListeners(NaN)',
  },
  {
    names: 'node:events().on node:events().once node:events().addListener',
    kind: 'safe',
    takes: ['any', 'function'],
    throws: "new events.EventEmitter().on('ready', undefined)",
  },
  {
    names: within(
      'node:zlib',
      'gzipSync deflateSync deflateRawSync brotliCompressSync zstdCompressSync crc32 gzip gunzip deflate inflate unzip brotliCompress brotliDecompress',
    ),
    kind: 'safe',
    takes: ['data'],
    loads: "zlib.gzipSync('a').toString('base64')",
    throws: 'zlib.gzipSync(process.env.ACME_DATA)',
  },
  {
    names: within(
      'node:zlib',
      'gunzipSync inflateSync inflateRawSync unzipSync brotliDecompressSync zstdDecompressSync',
    ),
    kind: 'unknown',
    when: 'if the data is not in that format',
    takes: ['data'],
    throws: "zlib.gunzipSync(Buffer.from('plain'))",
  },
];

const CRYPTO: readonly BuiltInRow[] = [
  {
    names: within('node:crypto', 'createHash createSign createVerify'),
    kind: 'safe',
    takes: ['digest'],
    loads: "crypto.createHash('SHA-256').update(os.hostname()).digest('hex')",
    throws: "crypto.createHash('sha257')",
  },
  {
    names: within('node:crypto', 'createHmac hash'),
    kind: 'safe',
    takes: ['digest', 'data'],
    loads: "crypto.createHmac('sha256', process.env.ACME_KEY ?? '')",
    throws: "crypto.createHmac('sha256', process.env.ACME_KEY)",
  },
  {
    names: within(
      'node:crypto',
      'createHash().update createHmac().update createSign().update createVerify().update createSecretKey randomFillSync getRandomValues',
    ),
    kind: 'safe',
    takes: ['data'],
    throws: "crypto.createHash('sha256').update(process.env.ACME_KEY)",
  },
  {
    names: 'node:crypto.randomBytes',
    kind: 'safe',
    takes: ['count'],
    loads: "crypto.randomBytes(16).toString('hex')",
    throws: "crypto.randomBytes('16')",
  },
  {
    names: 'node:crypto.pbkdf2Sync',
    kind: 'safe',
    takes: ['data', 'data', 'count', 'count', 'digest'],
    loads: "crypto.pbkdf2Sync('a', 'b', 1, 8, 'sha256')",
    throws: "crypto.pbkdf2Sync('a', 'b', 1, 8)",
  },
  {
    names: 'node:crypto.scryptSync',
    kind: 'safe',
    takes: ['data', 'data', 'count'],
    throws: "crypto.scryptSync(process.env.ACME_KEY, 'salt', 32)",
  },
  {
    names: within('node:crypto', 'randomUUID randomUUIDv7 getHashes getCiphers getCurves getFips'),
    kind: 'safe',
    loads: 'crypto.randomUUID()',
  },
  {
    names: within('node:crypto', 'createCipheriv createDecipheriv'),
    kind: 'unknown',
    when: 'if the key or the initialisation vector has the wrong length',
    takes: ['cipher', 'data'],
    throws: "crypto.createCipheriv('aes-256-cbc', 'short', null)",
  },
  {
    names: within(
      'node:crypto',
      'createPrivateKey createPublicKey X509Certificate createSign().sign createVerify().verify',
    ),
    kind: 'unknown',
    when: 'if the key is not in a format that OpenSSL reads',
    takes: ['any'],
    throws: "crypto.createPrivateKey(process.env.ACME_KEY ?? '')",
  },
];

const OUTSIDE: readonly BuiltInRow[] = [
  {
    names: `${within('node:fs', FILE_READS.replace(/\w+/g, '$&Sync'))} node:fs.realpathSync.native node:fs.watch`,
    kind: 'file',
    when: NO_PATH,
    takes: ['path'],
    unless: (call) => isOptionOff(argument(call, 1), 'throwIfNoEntry'),
    loads: "fs.statSync('/no/such/file', { throwIfNoEntry: false })",
    throws: "fs.statSync('/no/such/file')",
  },
  {
    names: within('node:fs/promises', FILE_READS),
    kind: 'file',
    when: NO_PATH,
    isAsync: true,
    loads: "await fs.promises.access('/no/such/file').catch(() => {})",
    throws: "await fs.promises.access('/no/such/file')",
  },
  {
    names: within('node:fs', FILE_READS),
    kind: 'file',
    when: NO_PATH,
    isAsync: true,
    needsCallback: true,
    loads: "fs.stat('/no/such/file', () => {})",
    throws: "await fs.readFile('/', 'utf8')",
  },
  {
    names: within('node:fs', FILE_WRITES.replace(/\w+/g, '$&Sync')),
    kind: 'unknown',
    when: NO_WRITING,
    takes: ['path'],
    throws: "fs.unlinkSync('/no/such/file')",
  },
  { names: within('node:fs/promises', FILE_WRITES), kind: 'unknown', when: NO_WRITING, isAsync: true },
  { names: within('node:fs', FILE_WRITES), kind: 'unknown', when: NO_WRITING, isAsync: true, needsCallback: true },
  {
    names: within('node:fs', 'createReadStream createWriteStream watchFile globSync'),
    kind: 'safe',
    takes: ['path'],
    throws: 'fs.createReadStream(process.env.ACME_FILE)',
  },
  {
    names: within('node:child_process', 'execSync execFileSync'),
    kind: 'host',
    when: NO_PROGRAM,
    takes: ['string'],
    loads: "try { child_process.execFileSync('/no/such/program') } catch {}",
    throws: "child_process.execFileSync('/no/such/program')",
  },
  {
    names: within('node:child_process', 'exec execFile'),
    kind: 'host',
    when: NO_PROGRAM,
    isAsync: true,
    loads: "child_process.execFile('/no/such/program', () => {})",
    throws: "await util.promisify(child_process.execFile)('/no/such/program')",
  },
  {
    names: within('node:child_process', 'spawn spawnSync fork'),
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
    names: `${within('node:http', 'Agent createServer')} ${within('node:https', 'Agent')} ${within('node:net', 'BlockList Socket createServer')} ${within('node:dns', 'Resolver getServers getDefaultResultOrder setDefaultResultOrder')} node:dns/promises.Resolver node:dns/promises.setDefaultResultOrder node:net.setDefaultAutoSelectFamily node:tls.getCACertificates node:readline.createInterface`,
    kind: 'safe',
    loads: "new https.Agent({ keepAlive: true }).on('free', () => {})",
  },
  {
    names: `${within('node:http', 'get request')} ${within('node:https', 'get request')} ${within('node:net', 'connect createConnection')} node:tls.connect`,
    kind: 'unknown',
    when: 'if the address is not valid',
    takes: ['any'],
    throws: "https.get('no address')",
  },
  { names: 'node:dns/promises.* node:dns.*', kind: 'host', when: 'if the name cannot be looked up', isAsync: true },
];

/** The evaluator has models of these, which take any arguments. A trial with made-up ones shows nothing about them. */
export const MODELLED_ROWS: readonly BuiltInRow[] = [
  {
    names: 'Headers Request',
    kind: 'pure',
    loads: "new Request(new URL('https://acme.example'), { headers: new Headers({ key: process.env.ACME_KEY }) })",
    throws: "new Headers({ 'Api Key': 'a' })",
  },
  {
    names: 'node:path.join node:path.resolve',
    kind: 'safe',
    takes: ['string?', 'string?', 'string?', 'string?'],
    throws: "path.join(new URL('file:///a'), 'b')",
  },
  {
    names: `node:url.pathToFileURL ${within('node:path', 'dirname basename extname isAbsolute parse relative')}`,
    kind: 'safe',
    takes: ['string'],
    throws: 'url.pathToFileURL(process.env.ACME_PATH)',
  },
  { names: 'node:module.createRequire', kind: 'safe', takes: ['path'], throws: 'module.createRequire()' },
];

export function modelledRowOf(name: string): BuiltInRow | undefined {
  modelledByName ??= indexed(MODELLED_ROWS);
  return modelledByName.get(name);
}

function indexed(rows: readonly BuiltInRow[]): Map<string, BuiltInRow> {
  return new Map(rows.flatMap((row) => row.names.split(' ').map((name) => [name, row])));
}

export const BUILT_IN_ROWS: readonly BuiltInRow[] = [...LANGUAGE, ...WEB, ...COMPUTING_MODULES, ...CRYPTO, ...OUTSIDE];

let byName: Map<string, BuiltInRow> | undefined;
let modelledByName: Map<string, BuiltInRow> | undefined;

export function rowOf(name: string): BuiltInRow | undefined {
  byName ??= indexed(BUILT_IN_ROWS);
  return byName.get(name) ?? byName.get(name.replace(/\.[^.]+$/, '.*'));
}
