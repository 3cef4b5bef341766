#!/usr/bin/env node
// Most of a short check is V8 compiling our code. So the compiled code is kept beside the bundle, for the next run.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

/** A hash of the bundle, set by the build. V8 itself compares only the length of the source. */
declare const BUNDLE_HASH: string;

const bundle = path.join(__dirname, 'commands.js');
const cache = path.join(__dirname, `commands.${BUNDLE_HASH}.${process.version}.cache`);

function readCache(): Buffer | undefined {
  try {
    return fs.readFileSync(cache);
  } catch {
    return undefined;
  }
}

function writeCache(script: vm.Script): void {
  const draft = `${cache}.${process.pid}.cache`;
  try {
    fs.accessSync(__dirname, fs.constants.W_OK);
    fs.writeFileSync(draft, script.createCachedData());
    fs.renameSync(draft, cache);
  } catch {
    // An installation that cannot be written to just starts more slowly.
  }
}

const cachedData = readCache();
const source = `(function (require, __filename, __dirname) {${fs.readFileSync(bundle, 'utf8')}\n})`;
const script = new vm.Script(source, { filename: bundle, cachedData });
// V8 saves only the functions that have run, so it takes a check to make a cache that is worth having.
if ((!cachedData || script.cachedDataRejected) && process.argv[2] === 'check')
  process.on('exit', (code) => code < 2 && writeCache(script));
script.runInThisContext()(require, bundle, __dirname);
