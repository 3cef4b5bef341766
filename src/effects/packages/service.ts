import type { Snapshot } from '../../evaluate';
import { type Effect, LIKELY_READ, type Classification, likelyWrite, unknown } from '../effect';
import { HOLE, hasHole, isHole, shown } from '../../text/holes';
import { isRequest, requestEffects } from '../http/clients';
import { asksModel, givesContent, keysOf, writingOption } from '../http/post';
import { classifySql } from '../languages/sql';
import { type Language, statementsIn, statementsUnder } from '../languages/statement';
import type { Chain, Link } from '../links';
import { isPlural, senseOf, wordsOf } from '../names';
import { entriesOf, fieldOf, itemsOf, madeBy, optionsOf, textsOf } from '../values';
import { CARRIER_VERBS, CREDENTIAL_NOUNS, JOBS, RECORDS } from '../vocabulary';
import { kindOf, packageName } from './kinds';
import { convertsData, isDataMethod, isLocal } from './local';

const RUNS_STATEMENT =
  /^(|query|execute|exec|run|all|get|each|raw|unsafe|sql|any|one|many|none|oneOrNone|manyOrNone|result|batch|command)$/;
const RUNS_PREPARED = /^(run|all|get|iterate|each|execute|first|values)$/;
/** Write words that only shape a query when they follow a read in a builder. */
const REFINEMENTS = /^(order|index|lock|join|like|start|reverse|tag|flag|log|track)$/;
const TAG = /^(gql|graphql-tag)$/;

/** A call on a client of a database or a service, judged by what it carries or else by the words of its name. */
export function serviceEffects(chain: Chain): Effect[] {
  const { module, earlier, link } = chain;
  if (earlier[0]?.args.some((arg) => arg.kind === 'known' && arg.value === ':memory:')) return [];
  // What was decided earlier in the chain stands for the rest of it: `.update(…).eq(…).select()` is one write.
  let decided: Effect | undefined;
  let onData = false;
  for (const [index, each] of earlier.entries()) {
    const next = earlier[index + 1] ?? link;
    const [effect] = linkEffects({ module, earlier: earlier.slice(0, index), link: each, later: [next] });
    if (effect && effect.nature !== 'unknown') decided = effect;
    if (decided && (next.onResult || decided.detail.channel === 'sql')) onData = true;
    // A call whose name has no verb, or a function that converts, gives data too.
    if (!decided && isDataMethod(link.name) && ((effect && next.onResult) || convertsData(each, index))) return [];
  }
  if (!decided) return linkEffects(chain);
  if (onData ? isDataMethod(link.name) || decided.detail.channel === 'sql' : decided.nature === 'write') return [];
  // A record that was fetched is closed or removed by the same words as a connection.
  if (
    onData &&
    /^(destroy|close)$/.test(link.name) &&
    link.owners.length === 0 &&
    !/stream|download|cursor|reader|lock|file|goto|find$|aggregate$/i.test(decided.summary)
  )
    return [described(chain, likelyWrite(`its name says "${link.name}"`))];
  const sense = senseOf(link.name);
  const refines =
    !onData &&
    sense?.nature === 'write' &&
    (REFINEMENTS.test(sense.word) || (/^(set|add)/.test(link.name) && chain.later.length > 0));
  return refines
    ? []
    : linkEffects(chain).filter(({ nature }) => nature === 'write' || (onData && nature === 'read' && sense?.plain));
}

function linkEffects(chain: Chain): Effect[] {
  const { earlier, link, later } = chain;
  if (isRequest(chain)) return requestEffects(chain);
  if (TAG.test(link.name) || link.name === 'prepare' || link.isNew) return [];
  const continues = later.some(({ onResult, name }) => !onResult && !/^(then|catch|finally|promise)$/.test(name));
  const carried = carriedEffects(chain, continues);
  if (carried.length > 0) return carried;
  if (isLocal(link, earlier)) return [];
  if (link.name === HOLE) return continues ? [] : [described(chain, unknown('the name of its method is not known'))];

  if (link.name === 'create' && asksModel(link.owners.slice(-1), keysOf(link.args[0])))
    return [described(chain, LIKELY_READ)];
  const option = link.args.map(writingOption).find(Boolean);
  if (option) return [described(chain, likelyWrite(`it sets "${option}"`))];
  const sense = senseOf([...link.owners.slice(-1), link.name].join('.'));
  // `order(7).fetch()` picks a thing, where `order(7)` alone would place one.
  if (continues && !sense?.plain && (!sense || (sense.nature === 'write' && later.some(({ name }) => senseOf(name)))))
    return [];
  if (sense?.word === 'identify' && givesContent(link.args[0])) return unnamedEffects(chain);
  if (sense) return [described(chain, verdictOf(sense))];
  return unnamedEffects(chain);
}

/** The name holds no verb. */
function unnamedEffects(chain: Chain): Effect[] {
  const { earlier, link } = chain;
  const words = wordsOf(link.name);
  if (words.every((word) => CARRIER_VERBS.has(word) || word === 'done')) {
    // `new Upload(…).done()`
    const made = earlier.at(-1);
    const sense = made?.isNew && link.name !== '' ? senseOf(made.name) : undefined;
    if (sense) return [described(chain, verdictOf(sense), made!.name)];
    // `actor(id).call(…)`
    if (made && JOBS.has(made.name) && /^(run|call|execute)$/.test(link.name))
      return [described(chain, likelyWrite(`it runs the ${made.name}`))];
  }
  // A function of the package itself, with no client, builds one or is a utility.
  if (earlier.length === 0 && link.owners.length === 0) return [];
  if (
    /^(auth|credentials?)$/.test(link.owners.at(-1) ?? '') ||
    link.name === '' ||
    /^\$?(model|transaction)$/.test(link.name)
  )
    return [];
  const last = words.at(-1) ?? '';
  if (givesContent(link.args[0]) || (/^(message|email)$/.test(last) && fieldOf(link.args[0], /^(to|text)$/)))
    return [described(chain, likelyWrite('it is given something to send'))];
  const looksUp =
    RECORDS.has(last) && words.length === 1 && !isPlural(link.owners.at(-1) ?? '') && link.args[0]?.kind !== 'fields';
  const namesThing =
    looksUp ||
    isPlural(last) ||
    words.includes('by') ||
    chain.later.some(({ name }) => senseOf(name) !== undefined || isPlural(name)) ||
    (link.args.length === 0 && link.owners.length === 0 && !earlier.at(-1)?.args.length);
  return [described(chain, namesThing ? LIKELY_READ : unknown('its name does not say whether it reads or writes'))];
}

/** A statement, a command object or an operation's name among the arguments says more than `send` or `query` does. */
function carriedEffects(chain: Chain, continues: boolean): Effect[] {
  const { earlier, link } = chain;
  const [first] = link.args;
  const prepared = earlier.findLast(({ name }) => name === 'prepare');
  if (prepared && RUNS_PREPARED.test(link.name)) return statementsIn(prepared.args[0], 'sql');

  if (link.name === 'pragma') return textsOf(first).map((text) => classifySql(`PRAGMA ${text}`));
  const commands = /^(send|execute)$/.test(link.name)
    ? optionsOf(first).flatMap((option) => commandEffects(chain, option))
    : [];
  if (commands.length > 0) return commands;
  const words = wordsOf(link.name);
  const sense = senseOf(link.name);
  const isCarrier = words.some((word) => CARRIER_VERBS.has(word)) && sense === undefined;
  const asks =
    words.some((word) => /^(query|sql|statement|graphql)$/.test(word)) &&
    !/^(save|update|delete)$/.test(words[0]!) &&
    !words.includes('saved');
  if (asks || isCarrier || RUNS_STATEMENT.test(link.name) || words.includes('job')) {
    const language = languageOf(chain);
    // Given an object or a callback, or with more of the chain to come, a driver's function is not running text.
    const known = link.name === '' && (earlier.length === 0 || continues) ? undefined : language;
    const statements = [
      ...[first, ...itemsOf(first)].flatMap((each) => statementsIn(each, known)),
      ...link.args
        .slice(0, 2)
        .flatMap((arg, index) => (index === 0 || language === 'graphql' ? statementsUnder(arg, known) : [])),
      ...(language === 'graphql' ? statementsIn(link.args[1]) : []),
    ];
    // A driver that is itself the tag also makes the pieces of a statement, and those start with no keyword.
    if (link.name === '' && !textsOf(first).some((text) => isHole(text) && first?.kind === 'text'))
      return statements.filter(({ nature }) => nature !== 'unknown');
    const told = statements.filter(({ nature }) => nature !== 'unknown');
    if (statements.length > 0) return told.length > 0 && language === 'graphql' ? told : statements;
  }
  // `pipeline([['del', key]])` and `command({ drop: name })` name their commands first.
  if (/^(pipeline|multi|command)$/.test(link.name)) {
    const names = [
      ...itemsOf(first).flatMap((item) => textsOf(itemsOf(item)[0])),
      ...entriesOf(first)
        .slice(0, 1)
        .map(([key]) => key),
    ];
    const effects = names.flatMap((name) =>
      [senseOf(name)].flatMap((named) => (named?.plain ? [described(chain, verdictOf(named), name)] : [])),
    );
    if (effects.length > 0) return effects;
  }
  // With more of the chain to come, `api(path)` only says where the request will go.
  if ((!isCarrier && link.name !== 'sendCommand') || (link.name === 'api' && continues)) return [];
  const operation = itemsOf(first)[0] ?? fieldOf(first, /^(method|action|operation|command|name)$/) ?? first;
  // `execute_kw` and the like pass on a call that is named among their parameters.
  const passesOn = textsOf(operation).some((name) => /^(execute|call)(_\w+)?$/.test(name));
  return (passesOn ? itemsOf(link.args[1]).flatMap(textsOf) : textsOf(operation)).flatMap((name) => {
    if (CREDENTIAL_NOUNS.has(name)) return [described(chain, LIKELY_READ, name)];
    const named = (passesOn ? /^\w+$/ : /^\w[\w./:-]*$/).test(name) ? senseOf(name) : undefined;
    return named ? [described(chain, verdictOf(named), name)] : [];
  });
}

function languageOf({ module, earlier, link }: Chain): Language | undefined {
  if (/graphql/i.test([link.name, ...link.owners, ...earlier.map(({ name }) => name), module].join())) return 'graphql';
  return (kindOf(module) === 'sql' && RUNS_STATEMENT.test(link.name)) || /^\$(query|execute)Raw|Sql$/.test(link.name)
    ? 'sql'
    : undefined;
}

/** `client.send(new PutObjectCommand(…))`. */
function commandEffects(chain: Chain, command: Snapshot): Effect[] {
  const made = command.kind === 'reference' ? madeBy(command) : undefined;
  if (!made || !/(Command|Request)$/.test(made.name)) return [];
  const name = made.name.replace(/(Command|Request)$/, '');
  const statements = /Statement|Sql|StartQuery/.test(name)
    ? statementsUnder(made.args[0], /Statement/.test(name) ? 'sql' : undefined)
    : [];
  if (statements.length > 0) return statements;
  const sense = senseOf(name);
  if (CREDENTIAL_NOUNS.has(wordsOf(name).join())) return [described(chain, LIKELY_READ, made.name)];
  return [
    described(
      chain,
      sense ? verdictOf(sense) : unknown('its command does not say whether it reads or writes'),
      made.name,
    ),
  ];
}

function verdictOf({ nature, word }: { nature: 'read' | 'write'; word: string }): Classification {
  return nature === 'read' ? LIKELY_READ : likelyWrite(`its name says "${word}"`);
}

export function described({ module, link }: Chain, verdict: Classification, label = labelOf(link)): Effect {
  return {
    ...verdict,
    summary: `${packageName(module)} ${label.split('.').map(shown).join('.')}`.trim(),
    detail: { channel: 'package', module, name: hasHole(link.name) ? undefined : link.name },
  };
}

function labelOf({ owners, name }: Link): string {
  return [...owners.slice(-2), name].join('.');
}
