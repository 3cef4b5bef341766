import { hasHole, isHole } from '../../text/holes';
import { type Chain, packageEffect } from '../chains';
import { type Effect, LIKELY_READ, unknown } from '../effect';
import { classifySql } from '../languages/sql';
import { type Language, statementsIn, statementsUnder } from '../languages/statement';
import { among, is } from '../lexicon';
import { senseOf, verdictOfName, wordsOf } from '../names';
import { kindOf } from '../packages';
import { entriesOf, fieldOf, itemsOf, madeBy, optionsOf, textsOf } from '../values';
import type { Call } from './rows';

const RUNS_PREPARED = /^(run|all|get|iterate|each|execute|first|values)$/;

/** The statements or commands among the arguments, which say more than a name such as `query` or `send` does. */
export function carriedEffects(chain: Chain, call: Call): Effect[] {
  return call.isNew || call.name === 'prepare' ? [] : (statementEffects(chain, call) ?? commandEffects(chain, call));
}

function isCarrier({ words, name }: Call): boolean {
  return among(words, 'carrier') !== undefined && senseOf(name) === undefined;
}

function statementEffects({ module }: Chain, call: Call): Effect[] | undefined {
  const { name, owners, words, args, earlier, continues } = call;
  const [first] = args;
  const prepared = earlier.findLast((link) => link.name === 'prepare');
  if (prepared && RUNS_PREPARED.test(name)) return statementsIn(prepared.args[0], 'sql');
  if (name === 'pragma') return textsOf(first).map((text) => classifySql(`PRAGMA ${text}`));
  const asks =
    words.some((word) => /^(query|sql|statement|graphql|job)$/.test(word)) &&
    !words.some((word) => /^(saved?|update|delete)$/.test(word));
  const isRunner = name === '' || is(name, 'runner');
  if (!asks && !isCarrier(call) && !isRunner) return undefined;

  const isGraphql = /graphql/i.test([name, ...owners, ...earlier.map((link) => link.name), module].join());
  const isSql = (kindOf(module) === 'sql' && isRunner) || /^(query|execute)Raw|Sql$/.test(name);
  // Called with no name, a driver may be connecting, or making a piece of a statement, which starts with no keyword.
  const language: Language | undefined =
    name === '' && (earlier.length === 0 || continues) ? undefined : isGraphql ? 'graphql' : isSql ? 'sql' : undefined;
  const statements = [
    ...[first, ...itemsOf(first)].flatMap((each) => statementsIn(each, language)),
    ...statementsUnder(first, language),
    ...(isGraphql ? [...statementsUnder(args[1], language), ...statementsIn(args[1])] : []),
  ];
  const told = statements.filter(({ nature }) => nature !== 'unknown');
  const mayBePiece = name === '' && !(first?.kind === 'text' && textsOf(first).some(isHole));
  const effects = mayBePiece || (isGraphql && told.length > 0) ? told : statements;
  return effects.length > 0 ? effects : undefined;
}

/** A command that is handed over as an object or by name: `send(new PutObjectCommand(…))`, `apiCall('users.list')`. */
function commandEffects(chain: Chain, call: Call): Effect[] {
  const [name, first, second] = [call.name, ...call.args];
  const named = (command: string, label = command): Effect => {
    const verdict = is(wordsOf(command).join(), 'credential') ? LIKELY_READ : verdictOfName(command, 'its name');
    return packageEffect(chain, verdict ?? unknown('its command does not say whether it reads or writes'), label);
  };
  const objects = optionsOf(/^(send|execute)$/.test(name) ? first : undefined).flatMap((option) => {
    const made = option.kind === 'reference' ? madeBy(option) : undefined;
    const command = /^(.+)(Command|Request)$/.exec(made?.name ?? '')?.[1];
    if (!command) return [];
    const language = /Statement/.test(command) ? 'sql' : undefined;
    const statements = /Statement|Sql|StartQuery/.test(command) ? statementsUnder(made!.args[0], language) : [];
    return statements.length > 0 ? statements : [named(command, made!.name)];
  });
  if (objects.length > 0) return objects;
  // `pipeline([['del', key]])` and `command({ drop: name })` name their commands first.
  const listed = /^(pipeline|multi|command)$/.test(name)
    ? [...itemsOf(first).flatMap((item) => textsOf(itemsOf(item)[0])), entriesOf(first)[0]?.[0] ?? '']
    : [];
  const told = listed.filter((each) => senseOf(each)?.plain);
  if (told.length > 0) return told.map((each) => named(each));
  // With more of the chain to come, `api(path)` only says where the request will go.
  if ((!isCarrier(call) && name !== 'sendCommand') || (name === 'api' && call.continues)) return [];
  const commands = textsOf(itemsOf(first)[0] ?? fieldOf(first, /^(method|action|operation|command|name)$/) ?? first);
  // `execute_kw` and the like pass on a call that is named among their parameters.
  const passesOn = commands.some((each) => /^(execute|call)(_\w+)?$/.test(each));
  return (passesOn ? itemsOf(second).flatMap(textsOf) : commands)
    .filter((each) => /^\w[\w./:-]*$/.test(each) && !hasHole(each) && (senseOf(each) || is(each, 'credential')))
    .map((each) => named(each));
}
