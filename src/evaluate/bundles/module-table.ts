// webpack and ncc keep modules in a table, and load one by calling a function of theirs with its key.
import type { ESTree } from 'meriyah';
import { nameOf } from '../syntax/declarations';
import { isFunction, type Node } from '../syntax/parse';
import type { Piece } from './pieces';

/** The function makes `{ exports: {} }`, and calls an entry of the table with it. */
const LOADS_ENTRY = /exports: ?\{\}[^]*?(?<![\w$.])([\w$]+)\[[\w$]+\](?:\.call)?\(/;
const MAX_LOADER_LENGTH = 4_000;
/** `load(7)`, or `load.bind(load, 7)` for a dynamic import. */
const LOAD = /(?<![\w$]|[^.]\.)([\w$]+)(?:\(|(?:\.t)?\.bind\(\1, ?)(?:\/\*.*?\*\/ ?)?(?:"([^"]+)"|(\d+(?:e\d)?))[,)]/g;

export class ModuleTable {
  /** Each module, under a name that no variable can have. */
  readonly entries: readonly Piece[];
  readonly #byKey = new Map<string, Piece>();
  readonly #isEntry: ReadonlySet<Node | undefined>;

  private constructor(
    readonly piece: Piece,
    readonly loader: Piece,
    private readonly text: string,
  ) {
    this.entries = propertiesOf(piece).map((node) => {
      const key = String(nameOf(node.key as ESTree.Identifier));
      const entry = { node, statement: piece.statement, names: [`*module ${key}*`], value: node.value };
      this.#byKey.set(key, entry);
      return entry;
    });
    this.#isEntry = new Set(this.entries.map(({ value }) => value));
  }

  static in(pieces: readonly Piece[], text: string): ModuleTable | undefined {
    const tables = pieces.filter((piece) => {
      const properties = propertiesOf(piece);
      return (
        piece.value?.type === 'ObjectExpression' &&
        properties.every(({ value, computed }) => isFunction(value) && !computed)
      );
    });
    for (const loader of tables.length > 0 ? pieces : []) {
      const { type, start, end } = loader.node;
      if (type !== 'FunctionDeclaration' || end! - start! > MAX_LOADER_LENGTH) continue;
      const name = LOADS_ENTRY.exec(text.slice(start, end))?.[1];
      const table = name && tables.find(({ names }) => names[0] === name);
      if (table) return new ModuleTable(table, loader, text);
    }
    return undefined;
  }

  /** Whether this is the function of one of the modules. */
  holds(node: Node | undefined): boolean {
    return this.#isEntry.has(node);
  }

  /** `load.cw(…)` wraps a CommonJS module that is outside the table. */
  isWrapper(callee: Node): boolean {
    return this.text.slice(callee.start, callee.end) === `${this.loader.names[0]}.cw`;
  }

  #textOf({ node }: Piece): string {
    return this.text.slice(node.start, node.end);
  }

  /** The module that a call loads, if it is given only a module's key. */
  entryLoadedBy({ arguments: [key, other] }: ESTree.CallExpression): Piece | undefined {
    return key?.type === 'Literal' && !other ? this.#byKey.get(String(key.value)) : undefined;
  }

  /** The modules that a piece loads, as uses of their names. */
  loadedBy(piece: Piece): ESTree.Identifier[] {
    const { node, value } = piece;
    const given = isFunction(value) && this.holds(value) ? value.params[2] : undefined;
    const loader = given?.type === 'Identifier' ? given.name : this.loader.names[0];
    return [...this.#textOf(piece).matchAll(LOAD)].flatMap((found) => {
      const entry = found[1] === loader ? this.#byKey.get(found[2] ?? String(Number(found[3]))) : undefined;
      const start = node.start! + found.index;
      return entry ? { type: 'Identifier', name: entry.names[0]!, start, end: start + found[0].length } : [];
    });
  }

  /** Leaves the modules that are kept. Each other one is replaced by a variable. */
  prune(kept: ReadonlySet<Piece>, variableFor: (entry: Piece) => string): void {
    (this.piece.value as ESTree.ObjectExpression).properties = this.entries.map((entry) => {
      const property = entry.node as ESTree.Property;
      if (kept.has(entry)) return property;
      const { start } = entry.value!;
      return { ...property, method: false, value: { type: 'Identifier', name: variableFor(entry), start, end: start } };
    });
  }
}

function propertiesOf({ value }: Piece): ESTree.Property[] {
  return value?.type === 'ObjectExpression' ? (value.properties as ESTree.Property[]) : [];
}
