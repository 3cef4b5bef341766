import { inFrame } from '../walk/functions';
import { execute } from '../walk/statements';
import { Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { boundNames, unexported } from '../syntax/declarations';
import { DEFAULT_BINDING } from '../walk/hoisting';
import { type Node, spanOf, type Syntax } from '../syntax/parse';
import { excused, isUndefined, UNDEFINED } from '../values/value';
import { runBundle } from './bundled-libraries';

export function runModuleBody(machine: Machine, { program, bundle }: Syntax, scope: Scope): void {
  const run = (): void => runStatements(machine, program.body, scope);
  if (bundle) runBundle(machine, bundle, scope, run);
  else run();
}

/** A statement that throws is reported and the next one runs, so that all causes show at once. */
function runStatements(machine: Machine, statements: readonly Node[], scope: Scope): void {
  inFrame(machine, () =>
    statements.every((statement) => {
      machine.statement = spanOf(scope.context.file, statement);
      try {
        return execute(machine, statement, scope);
      } catch (error) {
        if (!(error instanceof Thrown)) throw error;
        machine.raise(error);
        const names = boundNames(unexported(statement)).map(({ name }) => name);
        for (const name of statement.type === 'ExportDefaultDeclaration' ? [...names, DEFAULT_BINDING] : names) {
          const binding = scope.bindings.get(name);
          // A `var` is undefined until then, and a minifier declares the connector in one statement with much else.
          if (binding && isUndefined(binding.state ?? UNDEFINED)) binding.state = excused();
        }
        return true;
      }
    }),
  );
}
