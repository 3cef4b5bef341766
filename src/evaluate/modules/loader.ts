import { basename, extname } from '../../files/paths';
import { type FileSystem, MAX_FILE_BYTES } from '../../files/file-system';
import { jsonErrors } from '../../files/json';
import { SourceFile, type Span } from '../../files/source-file';
import { quote } from '../../text/words';
import { jsonValue } from '../builtins/json';
import { parseGenerated } from '../bundles/generated';
import { LIMITS, pastLimit } from '../limits';
import type { Failure, Machine } from '../machine/machine';
import { featureFailure, hasFeature } from '../machine/node-features';
import { forEachOption } from '../machine/paths';
import { type LanguageFeature, languageFeature } from '../node/record';
import { type Format, type ParseCache, type Parsed, spanOf } from '../syntax/parse';
import { argument, newNative } from '../values/callable';
import { external } from '../values/external';
import { primitive, stringOf, unknown, type Value } from '../values/value';
import { CommonJsModule, redeclaredWrapperName } from './commonjs-module';
import { EsModule } from './es-module';
import { exportNames } from './export-names';
import { formatOf } from './format';
import type { Module } from './module';
import { nodeModule } from './node-module';
import type { Condition } from './packages';
import { noteIfPolyfill } from './polyfills';
import { type Resolution, resolveSpecifier } from './resolve';
import { brokenModule, valueModule } from './simple-modules';

/** An import that leads to a file or an installed package. */
export interface Import {
  readonly specifier: string;
  readonly at: Span;
  /** The file, or the package's folder. */
  readonly path: string;
  readonly isPackage: boolean;
}

/** Finds, parses and links one plugin's modules. */
export class Loader {
  /** Every file of the author's that was reached. */
  readonly sources = new Map<string, SourceFile>();
  readonly parses = new Map<string, Parsed>();
  readonly imports: Import[] = [];
  modules = new Map<string, Module>();

  constructor(
    private readonly machine: Machine,
    private readonly files: FileSystem,
    private readonly cache: ParseCache,
  ) {}

  /** `type` is the import attribute of that name. A module that cannot be loaded is reported, and something stands in for it. */
  request(specifier: string, from: string, condition: Condition, type: string | undefined, at: Span): Module {
    const resolution = resolveSpecifier(this.files, specifier, from, condition);
    switch (resolution.kind) {
      case 'built-in': {
        if (type !== undefined)
          this.#fail({ message: `${quote(specifier)} is not of the type ${quote(type)} that the import asks for` }, at);
        return nodeModule(this.machine, resolution.name, at);
      }
      case 'package':
        this.imports.push({ specifier, at, path: resolution.folder, isPackage: true });
        noteIfPolyfill(this.machine, specifier);
        return this.#package(specifier, resolution.entry, at);
      case 'file':
        this.imports.push({ specifier, at, path: resolution.path, isPackage: false });
        return this.load(resolution.path, resolution.query ?? '', condition, type, at);
      case 'unsupported':
        return this.#unfollowed(resolution.reason, at);
      case 'failed':
        return this.#unresolved(specifier, resolution, condition, at);
    }
  }

  #withAllNames(value: Value, at: Span, namesFor: Parameters<typeof valueModule>[3]): Module {
    return {
      ...valueModule(this.machine, value, at, namesFor),
      names: () => (namesFor() ? [...namesFor()!] : undefined),
    };
  }

  #package(specifier: string, entry: string, at: Span): Module {
    const surface = (wanted?: string): ReturnType<typeof exportNames> => exportNames(this.files, entry, wanted);
    return Object.defineProperty(
      this.#withAllNames(external(specifier, at), at, (wanted) => surface(wanted)?.names),
      'isCommonJs',
      { get: () => surface()?.isCommonJs },
    );
  }

  #unresolved(
    specifier: string,
    { message, remedy, meant, isPackage }: Extract<Resolution, { kind: 'failed' }>,
    condition: Condition,
    at: Span,
  ): Module {
    const standIn = isPackage ? external(specifier, at) : undefined;
    const notFound = condition === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND';
    const code = isPackage || remedy?.kind === 'create-file' ? notFound : undefined;
    const broken = this.#fail({ message, remedy, subject: specifier, standIn, code }, at);
    if (meant) return this.load(meant, '', condition, extname(meant) === '.json' ? 'json' : undefined, at);
    return standIn ? valueModule(this.machine, standIn, at, () => undefined) : broken;
  }

  #fail(failure: Failure, at: Span): Module {
    this.machine.fail({ kind: 'import', errorName: 'Error', ...failure }, at);
    return brokenModule(this.machine, at);
  }

  /** Reports it if this Node lacks the feature. */
  #canUse(name: LanguageFeature, at: Span): boolean {
    const feature = languageFeature(name);
    if (hasFeature(this.machine, feature)) return true;
    this.machine.fail(featureFailure(feature!, 'SyntaxError'), at);
    return false;
  }

  #unfollowed(reason: string, at: Span): Module {
    this.machine.gap(reason, at);
    return brokenModule(this.machine, at);
  }

  load(path: string, query: string, condition: Condition, type: string | undefined, at: Span): Module {
    const format = formatOf(this.files, path);
    const name = quote(basename(path));
    if (condition === 'import' && format === 'json' && type !== 'json') {
      this.#fail(
        { message: `${name} is JSON, so its import needs with { type: 'json' }`, remedy: { kind: 'json-attribute' } },
        at,
      );
    } else if (format !== 'json' && type !== undefined)
      this.#fail({ message: `${name} is not of the type ${quote(type)} that the import asks for` }, at);
    const needed = format === 'typescript' ? 'typeScript' : extname(path) === '.wasm' ? 'webAssembly' : undefined;
    if (needed && !this.#canUse(needed, at)) return brokenModule(this.machine, at);
    if (format === 'typescript') return this.#unfollowed(`${name}, which is TypeScript. Build it to JavaScript`, at);
    if (format === 'native') return this.#unfollowed(`${name}, which is compiled code`, at);
    if (format === 'broken-package')
      return this.#fail(
        { message: `Node cannot load ${name}, because the nearest package.json is not valid JSON` },
        at,
      );
    if (format === 'refused' && condition === 'import')
      return this.#fail({ message: `Node cannot import a ${quote(extname(path))} file` }, at);

    const key = path + query;
    const known = this.modules.get(key);
    if (known) return known;
    if (this.modules.size >= LIMITS.modules) throw pastLimit('the imports', LIMITS.modules, 'modules');
    const text = this.files.read(path);
    if (typeof text !== 'string') {
      return text.problem === 'too-large'
        ? this.#unfollowed(`${name}: it passes the limit of ${MAX_FILE_BYTES / 2 ** 20} MB a file`, at)
        : this.#fail({ message: `${name} cannot be read` }, at);
    }
    const file = this.sourceOf(path, text);
    const module =
      format === 'json'
        ? this.#json(file, at)
        : this.#script(this.#parse(file, format === 'refused' ? 'commonjs' : format), at);
    this.modules.set(key, module);
    if (module instanceof EsModule)
      module.link((specifier, attribute, specifierAt) =>
        this.request(specifier, path, 'import', attribute, specifierAt),
      );
    return module;
  }

  sourceOf(path: string, text: string): SourceFile {
    if (!this.sources.has(path)) this.sources.set(path, new SourceFile(path, text));
    return this.sources.get(path)!;
  }

  #parse(file: SourceFile, format: Format): Parsed {
    return parseGenerated(this.files, file, format) ?? this.cache.parse(file, format);
  }

  #json(file: SourceFile, at: Span): Module {
    const [error] = jsonErrors(file);
    if (error) return this.#fail({ kind: 'syntax', errorName: 'SyntaxError', message: error.message }, error.at);
    return valueModule(
      this.machine,
      jsonValue(this.machine, file.span(0, file.text.length)),
      at,
      () => new Set(['default']),
    );
  }

  #script(parsed: Parsed, at: Span): Module {
    const { path } = parsed.file;
    this.sources.set(path, parsed.file);
    this.parses.set(path, parsed);
    if (!('program' in parsed)) {
      this.#fail({ kind: 'syntax', errorName: 'SyntaxError', message: parsed.error }, parsed.at);
      return brokenModule(this.machine, at);
    }
    for (const newer of parsed.newer) this.#canUse(newer.feature, newer.at);
    if (parsed.isModule) return new EsModule(this.machine, parsed);
    const redeclared = redeclaredWrapperName(parsed);
    if (redeclared) {
      const message = `A CommonJS module already has a variable named ${redeclared.name}`;
      this.#fail({ kind: 'syntax', errorName: 'SyntaxError', message }, spanOf(parsed.file, redeclared));
    }
    return new CommonJsModule(
      this.machine,
      parsed,
      this.requireFrom(path, at),
      () => exportNames(this.files, path)?.names,
    );
  }

  requireFrom(path: string, at: Span): Value {
    const { machine } = this;
    const require = newNative(
      machine,
      (call) => {
        const specifierAt = call.args.items[0]?.at ?? call.at;
        return forEachOption(machine, argument(call, 0), (option) => {
          const specifier = stringOf(option);
          if (specifier === undefined) return machine.gap('a require whose name is not known', specifierAt);
          const module = this.request(specifier, path, 'require', undefined, specifierAt);
          if (module.isAsync?.()) {
            const message = `${quote(specifier)} has a top-level await, so require cannot load it. Import it`;
            this.#fail({ message, code: 'ERR_REQUIRE_ASYNC_MODULE' }, specifierAt);
          }
          module.evaluate();
          return module.required();
        });
      },
      at,
    );
    const resolve = newNative(machine, (call) => {
      const specifier = call.args.items.length === 1 ? stringOf(argument(call, 0)) : undefined;
      const found = specifier === undefined ? undefined : resolveSpecifier(this.files, specifier, path, 'require');
      if (found?.kind === 'failed')
        this.#unresolved(specifier!, { ...found, meant: undefined }, 'require', call.args.items[0]!.at ?? call.at);
      return found?.kind === 'file' ? primitive(found.path, call.at) : unknown('string', call.at);
    });
    require.state.props.set('resolve', { value: resolve }).set('cache', { value: unknown('object') });
    return require;
  }
}
