import { argument } from '../../../values/callable';
import { stringOf } from '../../../values/value';
import { fitsCipher, madeBy } from '../module-results';
import type { BuiltInRow } from './row';

export const COMPUTING_MODULES: readonly BuiltInRow[] = [
  {
    names: `
      node:querystring.* node:string_decoder.StringDecoder node:path.{format toNamespacedPath}
      node:path/win32.{basename dirname extname format isAbsolute join normalize parse}
      node:url.{domainToASCII domainToUnicode}
      node:util.{MIMEType styleText stripVTControlCharacters toUSVString parseEnv}
      node:http.{validateHeaderName validateHeaderValue Agent} node:buffer.{atob btoa isAscii isUtf8}
      node:net.{isIP isIPv4 isIPv6} node:crypto.{timingSafeEqual randomInt} node:https.Agent
      node:stream.Readable.from`,
    kind: 'pure',
    loads: "querystring.stringify({ a: 1 }); new util.MIMEType('text/html')",
    throws: "new util.MIMEType('html')",
  },
  {
    names: `
      node:util/types.*
      node:util.{inspect debuglog debug formatWithOptions isDeepStrictEqual getSystemErrorMap log isArray
        isBoolean isBuffer isDate isError isFunction isNull isNullOrUndefined isNumber isObject isPrimitive
        isRegExp isString isSymbol isUndefined _extend} node:module.isBuiltin node:tty.isatty
      node:tty.WriteStream.prototype.{hasColors getColorDepth} node:stream.getDefaultHighWaterMark
      node:v8.{getHeapStatistics serialize}
      node:zlib.{createGzip createGunzip createDeflate createInflate createUnzip createBrotliDecompress}`,
    kind: 'safe',
    loads: "util.debuglog('acme')('%s', util.inspect(util.types.isDate(1)))",
  },
  {
    names: `
      Buffer node:punycode.* node:diagnostics_channel.* node:url.{resolve parse format urlToHttpOptions}
      node:path.matchesGlob`,
    kind: 'safe',
    takes: ['any'],
    loads: "url.format(url.parse('https://acme.example.com'))",
    throws: 'url.parse(process.env.ACME_URL)',
  },
  {
    names: `
      node:os.{arch availableParallelism cpus endianness freemem homedir hostname loadavg machine
        networkInterfaces platform release tmpdir totalmem type uptime version}`,
    kind: 'safe',
    loads: 'os.hostname().split(".")[0] + os.cpus().length',
  },
  {
    names: 'node:v8.deserialize',
    kind: 'unknown',
    when: 'if the data is not in that format',
    unless: (call) => madeBy(argument(call, 0))?.name === 'serialize',
    loads: 'v8.deserialize(v8.serialize({}))',
    throws: "v8.deserialize(Buffer.from('plain'))",
  },
  { names: 'node:os.userInfo', kind: 'unknown', when: "if Murph's user has no entry in the host's list of users" },
  {
    names: `
      node:events node:events.prototype.* node:async_hooks.* node:async_hooks.AsyncLocalStorage.* node:stream
        node:timers/promises.* node:timers/promises.scheduler.*
      node:events.{on getEventListeners getMaxListeners setMaxListeners listenerCount}
      node:stream.{Readable Writable Duplex Transform PassThrough}
      node:perf_hooks.{createHistogram monitorEventLoopDelay}`,
    kind: 'safe',
    loads: 'new events.EventEmitter().setMaxListeners(50); new async_hooks.AsyncLocalStorage()',
  },
  { names: 'node:events.once', kind: 'unknown', when: "if the emitter emits 'error' first", isAsync: true },
  {
    names: 'node:assert.{deepEqual deepStrictEqual notEqual notDeepEqual notDeepStrictEqual}',
    kind: 'pure',
    loads: "assert.deepStrictEqual(['b', 'a'].sort(), ['a', 'b'])",
    throws: "assert.deepStrictEqual(['a'], [])",
  },
  {
    names: 'node:timers/promises.setTimeout',
    kind: 'safe',
    takes: ['any?', 'any?', 'object?'],
    throws: "await (await import('node:timers/promises')).setTimeout(1, 1, 'unref')",
  },
  {
    names: 'node:events().setMaxListeners node:events.prototype.setMaxListeners',
    kind: 'safe',
    takes: ['count'],
    throws: 'new events.EventEmitter().setMaxListeners(NaN)',
  },
  {
    names: 'node:events().{on once addListener}',
    kind: 'safe',
    takes: ['any', 'function'],
    throws: "new events.EventEmitter().on('ready', undefined)",
  },
  {
    names: `
      node:zlib.{gzipSync deflateSync deflateRawSync brotliCompressSync zstdCompressSync crc32 gzip gunzip deflate
        inflate unzip brotliCompress brotliDecompress}`,
    kind: 'safe',
    takes: ['data'],
    loads: "zlib.gzipSync('a').toString('base64')",
    throws: 'zlib.gzipSync(process.env.ACME_DATA)',
  },
  {
    names: 'node:zlib.{gunzipSync inflateSync inflateRawSync unzipSync brotliDecompressSync zstdDecompressSync}',
    kind: 'unknown',
    when: 'if the data is not in that format',
    takes: ['data'],
    throws: "zlib.gunzipSync(Buffer.from('plain'))",
  },
];

export const METHODS: readonly BuiltInRow[] = [
  {
    names: `
      node:events().{off removeListener removeAllListeners prependListener prependOnceListener listeners
        listenerCount eventNames getMaxListeners} node:async_hooks.{AsyncLocalStorage createHook}().*
      node:diagnostics_channel.{channel tracingChannel}().* node:util.{debuglog debug MIMEType}().*
      node:string_decoder.StringDecoder().* node:perf_hooks.{createHistogram monitorEventLoopDelay}().*
      node:readline.createInterface().* node:stream.{Readable Readable.from Writable Transform PassThrough}().*
      node:fs.{createReadStream createWriteStream}().* node:http.createServer().{on once unref}
      node:child_process.spawn().{on once unref} node:child_process.fork().{on once unref}
      node:crypto.createHash().{digest copy} node:crypto.createHmac().digest
      node:crypto.createSecretKey().export node:net.BlockList().check`,
    kind: 'safe',
    loads: "new async_hooks.AsyncLocalStorage().run({}, () => {}); new events.EventEmitter().listenerCount('a')",
  },
  {
    names: 'node:events().emit',
    kind: 'unknown',
    when: 'for an "error" that nothing listens to',
    unless: (call) => stringOf(argument(call, 0)) !== 'error',
    loads: "new events.EventEmitter().emit('ready')",
    throws: "new events.EventEmitter().emit('error')",
  },
  { names: 'node:net.BlockList().{addAddress addRange}', kind: 'safe', takes: ['string'] },
  { names: 'node:net.BlockList().addSubnet', kind: 'safe', takes: ['string', 'count'] },
];

export const CRYPTO: readonly BuiltInRow[] = [
  {
    names: 'node:crypto.{createHash createSign createVerify}',
    kind: 'safe',
    takes: ['digest'],
    loads: "crypto.createHash('SHA-256').update(os.hostname()).digest('hex')",
    throws: "crypto.createHash('sha257')",
  },
  {
    names: 'node:crypto.{createHmac hash}',
    kind: 'safe',
    takes: ['digest', 'data'],
    loads: "crypto.createHmac('sha256', process.env.ACME_KEY ?? '')",
    throws: "crypto.createHmac('sha256', process.env.ACME_KEY)",
  },
  {
    names: `
      node:crypto.createHash().update node:crypto.createHmac().update node:crypto.createSign().update
      node:crypto.createVerify().update node:crypto.{createSecretKey randomFillSync getRandomValues}`,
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
    names: 'node:crypto.{randomUUID randomUUIDv7 getHashes getCiphers getCurves getFips}',
    kind: 'safe',
    loads: 'crypto.randomUUID()',
  },
  {
    names: 'node:crypto.{createCipheriv createDecipheriv}',
    kind: 'unknown',
    when: 'if the key or the initialisation vector has the wrong length',
    takes: ['cipher', 'data'],
    unless: fitsCipher,
    loads: "crypto.createCipheriv('aes-256-gcm', crypto.scryptSync('a', 'b', 32), crypto.randomBytes(12))",
    throws: "crypto.createCipheriv('aes-256-cbc', 'short', null)",
  },
  {
    names: `
      node:crypto.{createPrivateKey createPublicKey X509Certificate} node:crypto.createSign().sign
      node:crypto.createVerify().verify`,
    kind: 'unknown',
    when: 'if the key is not in a format that OpenSSL reads',
    takes: ['any'],
    throws: "crypto.createPrivateKey(process.env.ACME_KEY ?? '')",
  },
];
