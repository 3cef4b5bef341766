import type { Machine } from '../machine/machine';
import { narrowed, narrow } from '../machine/narrowing';
import { explore, forEachOption } from '../machine/paths';
import { isSame, join } from '../values/choice';
import { type Choice, isNullish, optionsOf, type Value } from '../values/value';
import { argumentValues, type Call } from '../values/callable';

const MAX_ROWS = 32;
const MAX_FIELDS = 12;

/**
 * Arguments that come from one unknown row of a table belong together, as a route's method and its path do.
 * Such a call is made once for each row, and not with every mix of them.
 */
export function forEachTableRow(call: Call, run: () => Value): Value {
  const { machine } = call;
  if (!machine.inHandler || !call.args.items.some(({ value }) => value.kind === 'choice' || value.kind === 'object'))
    return run();
  const values = argumentValues(call).map(narrowed);
  const routes = values.find(isRouteTable);
  if (routes) return forEachRoute(machine, routes, run);
  const found = new Set<Choice>();
  for (const value of values) addCells(found, value, 1);
  if (found.size < 2) return run();
  const cells = [...found];
  const tables = cells.map(tableOf);
  const table = tables.find((each, index) => each && tables.indexOf(each) < index);
  if (!table) return run();
  const related = cells.filter((_, index) => tables[index] === table);
  return forEachOption(machine, narrowed(table), (row) => {
    for (const cell of related) keepRow(machine, cell, table, row);
    return run();
  });
}

/** Whether an argument is itself one of several routes, as in `send(ROUTES[name])`. */
function isRouteTable(value: Value): boolean {
  return (
    value.kind === 'choice' &&
    value.options.length <= MAX_ROWS &&
    value.options.filter((row) => !isNullish(row)).length > 1 &&
    value.options.some((row) => row.kind === 'object' && row.state.props.has('method'))
  );
}

/** A missing row gets no path of its own, on which every use of it would fail. */
function forEachRoute(machine: Machine, routes: Value, run: () => Value): Value {
  const paths = optionsOf(routes)
    .filter((row) => !isNullish(row))
    .map((row) => (): Value => {
      narrow(machine, routes, (option) => option === row || isNullish(option));
      return run();
    });
  return join(explore(machine, paths));
}

/** The still undecided choices in a value that were worked out from some other choice. */
function addCells(cells: Set<Choice>, uncertain: Value, depth: number): void {
  const value = narrowed(uncertain);
  if (value.kind === 'choice' && value.source) cells.add(value);
  else if (value.kind === 'text') {
    for (const part of value.parts) if (typeof part !== 'string') addCells(cells, part, 0);
  } else if (value.kind === 'object' && !value.callable && depth > 0 && value.state.props.size <= MAX_FIELDS)
    value.state.props.forEach((slot) => addCells(cells, slot.value, depth - 1));
}

function tableOf({ source }: Choice): Choice | undefined {
  if (!source) return undefined;
  const { options } = source.choice;
  if (!options.every(({ kind }) => kind === 'object')) return tableOf(source.choice);
  return options.length <= MAX_ROWS ? source.choice : undefined;
}

function keepRow(machine: Machine, cell: Choice, table: Choice, row: Value): void {
  const kept = valuesAt(cell, table, row);
  narrow(machine, cell, (option) => kept.some((each) => isSame(each, option)));
}

function valuesAt(cell: Choice, table: Choice, row: Value): readonly Value[] {
  if (cell === table) return [row];
  const { choice, results } = cell.source!;
  const inputs = valuesAt(choice, table, row);
  return results.filter((_, index) => inputs.some((input) => isSame(input, choice.options[index]!))).flatMap(optionsOf);
}
