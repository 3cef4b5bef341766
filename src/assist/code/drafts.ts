import type { ESTree } from 'meriyah';
import { type Format, type Node, ParseCache, type Parsed, type Syntax } from '../../evaluate';
import type { FileSystem } from '../../files/file-system';
import { overlay } from '../../files/memory';
import { basename, dirname, join } from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { NAMED_EXPORTS } from '../../murph/connector';
import { MANIFEST_FILE } from '../../murph/layout';
import { loadPlugin } from '../../plugin/load';
import type { Plugin } from '../../plugin/model';
import { membersOf } from '../../plugin/traces';
import type { Subject } from '../subject';
import { keysOf, nameOf, type Site } from './site';

interface Kind {
  /** Any one of these sets of keys gives it away. */
  readonly signs: readonly (readonly string[])[];
  /** So does a variable of such a name, while the object is all but empty. */
  readonly variable?: RegExp;
  /** Builds a connector around the object. */
  place(object: Node, make: Maker): Node;
}

const KINDS: readonly Kind[] = [
  {
    signs: [['contextSources'], ['credential', 'tools'], ['credential', 'id']],
    variable: /^(?:connector|integration)$|[a-z]Connector$/,
    place: (object) => object,
  },
  {
    signs: [['sideEffectClass'], ['retrievalEligible'], ['name', 'execute'], ['name', 'inputSchema']],
    variable: /^tool$|[a-z]Tool$|_TOOL$/,
    place: (object, make) => make.object('tools', make.list(object)),
  },
  {
    signs: [['retrieve']],
    variable: /^(?:contextSource|threadSearch)$|[a-z]Source$|_SOURCE$/,
    place: (object, make) => make.object('contextSources', make.list(object)),
  },
  {
    signs: [['authType'], ['credentialKind']],
    variable: /^credential$/,
    place: (object, make) => make.object('credential', object),
  },
  {
    signs: [['id', 'source', 'title']],
    variable: /^artifact$/,
    place: (object, make) =>
      make.object('contextSources', make.list(make.object('retrieve', make.function(make.list(object))))),
  },
];

/**
 * Authors write a tool before they add it to the connector, and a module before they list it.
 * This gives the plugin as if they had done so, for a site that the real plugin does not reach.
 */
export function draftPlugin(
  subject: Subject,
  files: FileSystem,
  real: Plugin,
  syntax: Syntax,
  site: Site,
): Plugin | undefined {
  const { path } = syntax.file;
  const isUnlisted = !real.sources.has(path) && dirname(path) === join(subject.root, 'integrations');
  const drafted = isUnlisted && site.nodes.some(exportsConnector) ? syntax : withDraft(real, syntax, site);
  if (!drafted) return undefined;
  const manifest = JSON.stringify({ capabilities: { integrations: [basename(path)] } });
  const parses = new (class extends ParseCache {
    override parse(file: SourceFile, format: Format): Parsed {
      return file.path === path ? drafted! : subject.parses.parse(file, format);
    }
  })();
  const root = dirname(path);
  return loadPlugin(overlay(files, new Map([[join(root, MANIFEST_FILE), manifest]])), root, parses, 'on-demand');
}

function exportsConnector(node: Node): boolean {
  if (node.type === 'VariableDeclarator') return nameOf(node.id) === NAMED_EXPORTS.integrations;
  return node.type === 'ExportDefaultDeclaration' && !/Function|Class/.test(node.declaration.type);
}

/** The module with the draft around a site as its connector. */
function withDraft(real: Plugin, syntax: Syntax, { nodes }: Site): Syntax | undefined {
  const { file, program } = syntax;
  const known = real.connectors.flatMap((connector) => [connector, ...membersOf(connector)]);
  for (const [index, node] of nodes.entries()) {
    if (node.type !== 'ObjectExpression') continue;
    if (known.some(({ object: { at } }) => at?.file.path === file.path && at.start === node.start)) return undefined;
    const kind = kindOfDraft(keysOf(node), nodes[index + 1]);
    if (!kind) continue;
    const make = new Maker(file.text.length);
    const others = program.body.filter((statement) => statement.type !== 'ExportDefaultDeclaration');
    const body = [...others, make.defaultExport(kind.place(node, make))] as ESTree.Statement[];
    return { ...syntax, isModule: true, program: { ...program, body } };
  }
  return undefined;
}

function kindOfDraft(keys: readonly string[], parent: Node | undefined): Kind | undefined {
  const variable = parent?.type === 'VariableDeclarator' ? nameOf(parent.id) : undefined;
  const foreignKeys = keys.filter((key) => key !== 'name' && key !== 'description' && key !== 'id');
  return (
    KINDS.find(({ signs }) => signs.some((sign) => sign.every((key) => keys.includes(key)))) ??
    // The one other key is the one being typed.
    KINDS.find((kind) => variable !== undefined && foreignKeys.length <= 1 && kind.variable?.test(variable))
  );
}

/** Makes nodes that stand at the end of a file, and cover none of its text. */
class Maker {
  constructor(private readonly offset: number) {}

  object(key: string, value: Node): Node {
    const property = this.#node('Property', { kind: 'init', key: this.#node('Identifier', { name: key }), value });
    return this.#node('ObjectExpression', { properties: [property] });
  }

  list(element: Node): Node {
    return this.#node('ArrayExpression', { elements: [element] });
  }

  function(body: Node): Node {
    return this.#node('ArrowFunctionExpression', { params: [], body });
  }

  defaultExport(declaration: Node): Node {
    return this.#node('ExportDefaultDeclaration', { declaration });
  }

  #node(type: Node['type'], fields: object): Node {
    return { type, start: this.offset, end: this.offset, ...fields } as Node;
  }
}
