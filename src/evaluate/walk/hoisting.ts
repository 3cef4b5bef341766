import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { boundNames, hoistedVars, unexported } from '../syntax/declarations';
import type { Node } from '../syntax/parse';
import { Binding } from '../values/cells';
import { UNDEFINED } from '../values/value';
import { newClosure } from './functions';

/** The variable that holds `export default <expression>`. No code can name it. */
export const DEFAULT_BINDING = '*default*';

export function declaresAnything(statement: Node): boolean {
  return (
    statement.type === 'VariableDeclaration' ||
    statement.type === 'FunctionDeclaration' ||
    statement.type === 'ClassDeclaration'
  );
}

/** Makes a block's variables, not yet usable, and its functions, ready to call. */
export function hoist(machine: Machine, statements: readonly Node[], scope: Scope): void {
  const createdIn = machine.heap.epoch;
  for (const statement of statements) {
    const node = unexported(statement);
    if (node.type === 'FunctionDeclaration') {
      scope.bindings.set(
        node.id?.name ?? DEFAULT_BINDING,
        new Binding(newClosure(machine, node, scope, 'default'), createdIn),
      );
    } else if (node.type === 'ClassDeclaration' || (node.type === 'VariableDeclaration' && node.kind !== 'var')) {
      const isConstant = node.type === 'VariableDeclaration' && node.kind === 'const';
      for (const { name } of boundNames(node)) scope.bindings.set(name, new Binding(undefined, createdIn, isConstant));
    }
  }
}

export function hoistVars(machine: Machine, body: Node, scope: Scope): void {
  for (const name of hoistedVars(body)) {
    if (!scope.bindings.has(name)) scope.bindings.set(name, new Binding(UNDEFINED, machine.heap.epoch));
  }
}
