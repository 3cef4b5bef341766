import type { FileSystem } from '../../files/file-system';
import { dirname } from '../../files/paths';
import type { SourceFile, Span } from '../../files/source-file';
import { builtInMember } from '../builtins/globals';
import { judgeClient } from '../builtins/loading/clients';
import { judgeModuleCall, judgeModulePromise } from '../builtins/loading/module-calls';
import { judgePackageCall, judgePackagePromise } from '../builtins/loading/package-calls';
import { setForeign } from '../foreign/calls';
import { Machine, type Surroundings } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { pathOfUrl, urlOfPath } from '../node/file-url';
import { toText } from '../operations/conversion';
import { promiseOf } from '../operations/promises';
import { getProperty } from '../operations/properties';
import type { ParseCache } from '../syntax/parse';
import type { AssumedFile } from '../trace';
import { argument, type Call, newNative } from '../values/callable';
import { type External, presenceOf, primitive, stringOf, unknown, type Value } from '../values/value';
import { dispatchCall } from '../walk/dispatch';
import { readThroughFs } from './file-reads';
import { Loader } from './loader';
import { readPackage } from './packages';
import { lookUpPath } from './path-lookups';

/** Node, as one plugin's code sees it. */
export class NodeSurroundings implements Surroundings {
  readonly machine: Machine = new Machine(this);
  readonly loader: Loader;
  readonly builtInMember = builtInMember;
  readonly dispatchCall = dispatchCall;
  readonly setForeign = setForeign;

  constructor(
    readonly root: string,
    readonly files: FileSystem,
    cache: ParseCache,
    readonly nodeVersion: string,
    readonly assumedFile?: AssumedFile,
  ) {
    this.loader = new Loader(this.machine, files, cache);
  }

  readonly sourceOf = (path: string, text: string): SourceFile => this.loader.sourceOf(path, text);

  answerCall(callee: External, call: Call): Value | undefined {
    const answer = readThroughFs(this, callee, call) ?? lookUpPath(callee, call);
    if (answer || this.machine.inHandler) return answer;
    if (callee.module.startsWith('node:')) return judgeModuleCall(callee, call);
    judgePackageCall(callee, call);
    judgeClient(callee, call, (name) => this.#majorOf(name));
    return undefined;
  }

  #majorOf(name: string): number {
    const folder = this.loader.imports.find(({ specifier, isPackage }) => isPackage && specifier === name)?.path;
    return Number.parseInt(String(folder && readPackage(this.files, folder)?.manifest?.version), 10);
  }

  awaitForeign(promise: External, at: Span): void {
    if (this.machine.inHandler || promise.steps.at(-1)?.kind !== 'call') return;
    (promise.module.startsWith('node:') ? judgeModulePromise : judgePackagePromise)(this.machine, promise, at);
  }

  dynamicImport(specifiers: Value, options: Value | undefined, from: SourceFile, at: Span): Value {
    const { machine } = this;
    const attributes = options && presenceOf(options) ? getProperty(machine, options, 'with', at) : undefined;
    const type =
      attributes && presenceOf(attributes) ? stringOf(getProperty(machine, attributes, 'type', at)) : undefined;
    const load = (option: Value): Value => {
      const specifier = stringOf(option);
      if (specifier === undefined) return machine.gap('an import whose name is not known', at);
      const module = this.loader.request(specifier, from.path, 'import', type, at);
      module.evaluate();
      return module.namespace();
    };
    return promiseOf(machine, () => forEachOption(machine, toText(machine, specifiers, at), load), at);
  }

  importMeta({ path }: SourceFile, at: Span): Value {
    const url = urlOfPath(path);
    const resolve = newNative(this.machine, (call) => {
      const specifier = stringOf(argument(call, 0));
      return specifier?.startsWith('.') ? primitive(new URL(specifier, url).href, call.at) : unknown('string', call.at);
    });
    return this.machine.newRecord(
      { url: primitive(url, at), filename: primitive(path, at), dirname: primitive(dirname(path), at), resolve },
      at,
    );
  }

  createRequire(base: Value, at: Span): Value {
    const text = stringOf(base);
    const path = text?.startsWith('file:') && URL.canParse(text) ? pathOfUrl(new URL(text)) : text;
    return this.loader.requireFrom(path?.startsWith('/') ? path : at.file.path, at);
  }
}
