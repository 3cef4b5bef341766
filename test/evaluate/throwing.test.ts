import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { load } from './evaluate';

const IMPORTS = "import crypto2 from 'node:crypto'; import fs from 'node:fs'; import { promisify } from 'node:util';";

/** Top levels that throw on a host with no variables set, beside ones that look like them. */
const PROGRAMS = `
  new Array(-1)
  new Array(2)
  new Date('soon').toISOString()
  new Date(process.env.SINCE).toISOString()
  new Date(process.env.SINCE ?? 0).toISOString()
  new Date('soon').getTime()
  new Date().toISOString() + Date.now() + Date.UTC(2020, 1) + (new Date() instanceof Date)
  Date.today()
  class Day extends Date { constructor() { super(0); } } new Day().getTime()
  new Intl.DateTimeFormat('en_US')
  new Intl.DateTimeFormat('en-US', { timeZone: 'Europe/Nowhere' })
  new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', hour: 'numeric' })
  new Intl.DateTimeFormat(['en-US'], { dateStyle: 'medium', timeZone: process.env.ZONE }).format(0)
  Intl.DateTimeFormat().resolvedOptions().timeZone + Intl.Collator.supportedLocalesOf('en')
  new Intl.NumberFormat('en-US', { style: 'currency' })
  new Intl.DurationFormat('en')
  new TextDecoder('utf-9')
  new TextDecoder().decode(new TextEncoder().encode('a'))
  AbortController()
  AbortSignal.any([new AbortController().signal])
  BigInt(process.env.MAX)
  BigInt(process.env.MAX || 5)
  new BigInt(1)
  new Symbol('a')
  Uint8Array.fromBase64('aa')
  Uint8Array.from([1]).length + new Uint8Array(2).length
  crypto.createHash('md5')
  crypto.randomUUID() + performance.now()
  crypto2.createHash('md5')
  crypto2.createHasher('md5')
  crypto2.createHmac('sha256', process.env.KEY)
  crypto2.createHmac('sha256', process.env.KEY ?? '')
  await fs.readFile('/', 'utf8')
  fs.stat('/', () => {})
  await promisify(fs.stat)('/').catch(() => {})
  setTimeout('1', 1)
  await promisify(setTimeout)(1)
  new Promise()
  new Proxy({}, null)
  ({}) instanceof undefined`
  .trim()
  .split(/\s*\n\s*/);

describe('the evaluator agrees with Node on whether this throws:', () => {
  let throws;
  before(() => {
    const script = `Promise.allSettled(${JSON.stringify(PROGRAMS.map((text) => IMPORTS + text))}
      .map((text) => import('data:text/javascript,' + encodeURIComponent(text))))
      .then((all) => console.log(JSON.stringify(all.map(({ status }) => status === 'rejected'))))`;
    // On standard input, since `-e` would make Node's modules global.
    throws = JSON.parse(
      execFileSync(process.execPath, ['--input-type=module'], { input: script, env: {}, encoding: 'utf8' }),
    );
  });

  PROGRAMS.forEach((text, index) =>
    it(text, () => {
      const expected = throws[index] ? [!text.includes('process.env')] : [];
      assert.deepEqual(
        load(IMPORTS + text).trace.faults.map(({ certain }) => certain),
        expected,
      );
    }),
  );
});
