import type { BuiltInRow } from './row';

export const LANGUAGE: readonly BuiltInRow[] = [
  {
    names: 'Date Date.* Date.prototype.*',
    kind: 'pure',
    loads: 'new Date(Date.now() - 1000).toISOString().slice(0, 10)',
    throws: "new Date('soon').toISOString()",
  },
  {
    names: `
      Intl.*
      Intl.{Collator DateTimeFormat DisplayNames DurationFormat ListFormat Locale NumberFormat PluralRules
        RelativeTimeFormat Segmenter}.*
      Intl.{Collator DateTimeFormat DisplayNames DurationFormat ListFormat Locale NumberFormat PluralRules
        RelativeTimeFormat Segmenter}.prototype.*`,
    kind: 'pure',
    loads: "new Intl.RelativeTimeFormat('en').format(-1, 'day')",
    throws: "new Intl.DateTimeFormat('en', { timeZone: 'Europe/Nowhere' })",
  },
  {
    names: `
      BigInt escape unescape {Number Boolean}.prototype.* Math.*
      String.prototype.{localeCompare toLocaleLowerCase toLocaleUpperCase}`,
    kind: 'pure',
    loads: "(1234.5).toLocaleString('de') + BigInt('12')",
    throws: '(1).toPrecision(0)',
  },
  {
    names: `
      ArrayBuffer SharedArrayBuffer DataView {ArrayBuffer TypedArray}.*
      {ArrayBuffer DataView TypedArray}.prototype.*
      {Uint8Clamped Int8 Int16 Int32 Uint8 Uint16 Uint32 Float16 Float32 Float64 BigInt64 BigUint64}Array`,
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
  {
    names: 'Atomics.{add and compareExchange exchange isLockFree load or store sub xor}',
    kind: 'pure',
    loads: 'Atomics.add(new Int32Array(1), 0, 1)',
    throws: 'Atomics.add(new Int32Array(1), 1, 1)',
  },
  {
    names: 'Set.prototype.{symmetricDifference isSubsetOf isSupersetOf isDisjointFrom}',
    kind: 'safe',
    takes: ['setLike'],
    throws: "new Set(['a']).isSubsetOf(['a', 'b'])",
  },
  { names: 'FinalizationRegistry', kind: 'safe', takes: ['function'], throws: 'new FinalizationRegistry()' },
  {
    names: `
      Function.prototype SuppressedError DisposableStack AsyncDisposableStack {BigInt Error RegExp Object Reflect}.*
      {BigInt Error Function Object RegExp String Symbol Array Iterator Map Set WeakRef FinalizationRegistry
        DisposableStack AsyncDisposableStack}.prototype.*`,
    kind: 'safe',
    loads: 'Error.captureStackTrace({}); String(() => {}); Reflect.isExtensible({})',
  },
];

export const WEB: readonly BuiltInRow[] = [
  {
    names: `
      clearTimeout clearInterval clearImmediate node:timers.{clearTimeout clearInterval clearImmediate}
      Iterator.from FormData.prototype.* CountQueuingStrategy ByteLengthQueuingStrategy BroadcastChannel`,
    kind: 'safe',
    loads: 'clearTimeout(setTimeout(() => {}, 1)); clearInterval(undefined)',
  },
  {
    names: `
      Buffer.* {Buffer TextDecoder TextEncoder}.prototype.*
      TextDecoder TextEncoder Event CustomEvent DOMException Blob File Response Response.{json error redirect}`,
    kind: 'pure',
    loads: "new TextDecoder().decode(Buffer.concat([Buffer.alloc(1e6), new TextEncoder().encode('a')]))",
    throws: "Buffer.from('a').toString('utf9')",
  },
  {
    names: `
      AbortController EventTarget ReadableStream WritableStream TransformStream TextDecoderStream
        TextEncoderStream MessageChannel URLPattern
      {AbortController EventTarget Event Blob Response URLPattern Headers URLSearchParams}.prototype.*
      AbortSignal.abort URL.parse`,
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
    names: `
      Performance.prototype.mark PerformanceObserver console.* process.hrtime.* process.memoryUsage.*
      process.{hrtime memoryUsage cpuUsage resourceUsage availableMemory constrainedMemory emitWarning getuid
        getgid geteuid getegid umask setSourceMapsEnabled}`,
    kind: 'safe',
    loads: 'process.hrtime.bigint(); process.memoryUsage().rss',
  },
  {
    names: 'process.chdir',
    kind: 'file',
    when: "if the path does not exist on Murph's host",
    takes: ['string'],
    throws: "process.chdir('/no/such/folder')",
  },
];
