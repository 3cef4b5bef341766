import { ParseCache, Program, toData } from '../../src/evaluate';
import { memoryFiles } from '../../src/files/memory';
import { SourceFile } from '../../src/files/source-file';

const EVERY_KEY = { has: () => true, [Symbol.iterator]: () => ['id', 'tools'].values() } as unknown as Set<string>;
const LISTED_AT = new SourceFile('/plugin/plugin.json', '{}').span(0, 2);

/** Evaluates `main.mjs`, given as its text or among other files. */
export function load(files: string | Record<string, string>) {
  const texts = Object.entries(typeof files === 'string' ? { 'main.mjs': files } : files);
  const fileSystem = memoryFiles(Object.fromEntries(texts.map(([name, text]) => [`/plugin/${name}`, text])));
  const program = new Program('/plugin', fileSystem, new ParseCache());
  const { trace, exports } = program.load('/plugin/main.mjs', LISTED_AT, EVERY_KEY);
  const value = exports?.fields.get('default')?.value;
  return {
    trace,
    value,
    data: value && toData(value),
    /** Calls the default export, or a named one, as a handler of `input`. */
    call: (name = 'default') => program.call(exports.fields.get(name).value, exports, ['input'], LISTED_AT, true),
  };
}
