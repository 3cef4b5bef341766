import type { ESTree } from 'meriyah';
import type { Machine } from '../machine/machine';
import { narrowed } from '../machine/narrowing';
import { addExit, decide, mergeExits, runOnThisPath } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { thrownBy } from '../operations/exceptions';
import { equals } from '../operations/operators';
import { noteKept } from '../operations/rejections';
import { type Node, spanOf } from '../syntax/parse';
import { primitive, UNDEFINED } from '../values/value';
import { executeTry } from './exceptions';
import { evaluate, evaluateTest } from './expressions';
import { declaresAnything, DEFAULT_BINDING, hoist } from './hoisting';
import { executeForEach, executeLoop } from './loops';
import { bind } from './patterns';

/** Runs a statement. Says whether any path comes out of its end; the others wait in the frame's exits. */
export function execute(machine: Machine, node: Node, scope: Scope, labels: readonly string[] = []): boolean {
  machine.step();
  const { file } = scope.context;
  switch (node.type) {
    case 'ExpressionStatement':
      evaluate(machine, node.expression, scope);
      return true;
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations) {
        if (!init && node.kind === 'var') continue;
        const value = init
          ? evaluate(machine, init, scope, id.type === 'Identifier' ? id.name : undefined)
          : primitive(undefined, spanOf(file, id));
        noteKept(machine, value, file, id);
        bind(machine, id, value, scope, node.kind === 'var' ? 'assign' : 'initialise');
      }
      return true;
    case 'ReturnStatement':
      addExit(
        machine,
        'return',
        node.argument ? evaluate(machine, node.argument, scope) : primitive(undefined, spanOf(file, node)),
      );
      return false;
    case 'IfStatement': {
      const run = (side: Node | null) => () => !side || execute(machine, side, scope) || undefined;
      return (
        decide(machine, evaluateTest(machine, node.test, scope), run(node.consequent), run(node.alternate)).length > 0
      );
    }
    case 'BlockStatement':
      return executeAll(machine, node.body, blockScope(machine, node.body, scope));
    case 'ThrowStatement':
      throw thrownBy(machine, evaluate(machine, node.argument, scope), spanOf(file, node));
    case 'TryStatement':
      return executeTry(machine, node, scope);
    case 'ForOfStatement':
    case 'ForInStatement':
      return executeForEach(machine, node, scope, labels);
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return executeLoop(machine, node, scope, labels);
    case 'BreakStatement':
    case 'ContinueStatement':
      addExit(machine, node.type === 'BreakStatement' ? 'break' : 'continue', UNDEFINED, node.label?.name);
      return false;
    case 'LabeledStatement':
      return breakable(machine, node.label.name, () =>
        execute(machine, node.body, scope, [...labels, node.label.name]),
      );
    case 'SwitchStatement':
      return executeSwitch(machine, node, scope);
    case 'ClassDeclaration':
      scope.find(node.id?.name ?? DEFAULT_BINDING)!.state = evaluate(machine, node, scope, 'default');
      return true;
    case 'ExportNamedDeclaration':
      return !node.declaration || execute(machine, node.declaration, scope);
    case 'ExportDefaultDeclaration':
      if (declaresAnything(node.declaration)) return execute(machine, node.declaration, scope);
      scope.find(DEFAULT_BINDING)!.state = evaluate(machine, node.declaration, scope, 'default');
      return true;
    case 'WithStatement':
      machine.gap('a "with" statement', spanOf(file, node.object));
      return true;
    default:
      return true;
  }
}

export function executeAll(machine: Machine, statements: readonly Node[], scope: Scope): boolean {
  return statements.every((statement) => execute(machine, statement, scope));
}

function blockScope(machine: Machine, statements: readonly Node[], outer: Scope): Scope {
  if (!statements.some(declaresAnything)) return outer;
  const scope = outer.child();
  hoist(machine, statements, scope);
  return scope;
}

/** Runs the target of `break`, or of `break label`. */
export function breakable(machine: Machine, label: string | undefined, run: () => boolean): boolean {
  const from = machine.frame.exits.length;
  const flowing = runOnThisPath(machine, run);
  return (
    mergeExits(machine, from, flowing, (exit) => exit.kind === 'break' && exit.label === label).length > 0 || flowing
  );
}

/** First finds the cases that may match, each of which jumps to its body. Then runs the bodies in order. */
function executeSwitch(machine: Machine, node: ESTree.SwitchStatement, outer: Scope): boolean {
  const value = evaluate(machine, node.discriminant, outer);
  const scope = blockScope(
    machine,
    node.cases.flatMap((each) => each.consequent),
    outer,
  );
  const labelOf = (clause: ESTree.SwitchCase): string => `case ${clause.start}`;
  const jumpTo = (clause?: ESTree.SwitchCase): undefined =>
    void addExit(machine, 'break', UNDEFINED, clause && labelOf(clause));
  return breakable(machine, undefined, () => {
    const from = machine.frame.exits.length;
    const mayMiss = (clause: ESTree.SwitchCase): boolean =>
      !clause.test ||
      decide(
        machine,
        equals(narrowed(value), evaluate(machine, clause.test, scope)),
        () => jumpTo(clause),
        () => true,
      ).length > 0;
    if (node.cases.every(mayMiss)) jumpTo(node.cases.find((clause) => !clause.test));

    let flowing = false;
    for (const clause of node.cases) {
      const isEntered: boolean =
        mergeExits(machine, from, flowing, (exit) => exit.label === labelOf(clause)).length > 0 || flowing;
      flowing = isEntered && runOnThisPath(machine, () => executeAll(machine, clause.consequent, scope), from);
    }
    return flowing;
  });
}
