import { type Fields, fieldsOf, type Read, valueOf } from '../evaluate';
import { contains, spanKey, textOf } from '../files/source-file';
import { addProperty } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { labelOf } from '../fixes/members';
import { changeKey } from '../fixes/reads';
import { EXECUTE_CONTEXT } from '../murph/arguments';
import { SEARCH_INPUTS } from '../murph/running';
import type { Member, Plugin } from '../plugin/model';
import { schemaOf, searchUse } from '../plugin/usage';
import { closest, didYouMean, quote } from '../text/words';
import { callsLeadingTo } from './support/faults';
import { fallbacksAround, hasWorkingFallback, isCalled, isForAnotherType, isOptional, isTested } from './support/reads';
import { unpassedInputs } from './support/unpassed-inputs';
import type { Problem, Rule } from './rule';

export const inputMismatch: Rule = {
  id: 'input-mismatch',
  bearsOn: 'used',
  summary: "`execute` should read only the inputs that the tool's schema declares.",
  check(plugin) {
    const tools = plugin.connectors.flatMap((connector) => connector.tools);
    return [...undeclaredInputs(plugin, tools), ...tools.flatMap((tool) => unpassedInputs(plugin, tool))];
  },
};

function undeclaredInputs(plugin: Plugin, tools: readonly Member[]): Problem[] {
  const reads = tools.flatMap((tool) => inputReads(tool).map((read) => ({ tool, read })));
  if (reads.every(({ tool, read }) => mayBeGiven(tool, read))) return [];
  // A helper that several tools share may read what only some of them take.
  const useful = new Set(reads.filter(({ tool, read }) => mayBeGiven(tool, read)).map(({ read }) => siteOf(read)));
  return reads.filter(({ read }) => !useful.has(siteOf(read))).map(({ tool, read }) => explain(plugin, tool, read));
}

function siteOf({ keyAt, path }: Read): string {
  return `${spanKey(keyAt)} ${path.at(-1)}`;
}

function inputReads({ handler }: Member): Read[] {
  const isInput = ({ path }: Read): boolean =>
    path[0] === 'input' && path.at(-1) !== '*' && !(path.at(-1)! in Object.prototype);
  return handler?.trace.reads.filter((read) => isInput(read) && !isForAnotherType(read)) ?? [];
}

/** The schema of the object that a read is from. */
function ownerSchema(tool: Member, { path }: Read): Fields | undefined {
  return path.slice(1, -1).reduce((schema, key) => fieldsOf(valueOf(propertiesIn(schema), key)), schemaOf(tool));
}

function propertiesIn(schema: Fields | undefined): Fields | undefined {
  return fieldsOf(valueOf(schema, 'properties'));
}

function mayBeGiven(tool: Member, read: Read): boolean {
  const name = read.path.at(-1)!;
  const schema = ownerSchema(tool, read);
  const properties = propertiesIn(schema);
  const extra = valueOf(schema, 'additionalProperties');
  const allowsOthers =
    (extra && (extra.kind !== 'known' || extra.value === true)) ||
    ['anyOf', 'oneOf', 'allOf', 'patternProperties', '$ref'].some((key) => schema?.fields.has(key));
  if (!properties || properties.open || allowsOthers || properties.fields.has(name)) return true;
  return read.path.length === 2 && SEARCH_INPUTS.includes(name) && searchUse(tool) === 'called';
}

/** For a handler that has the wrong idea of its arguments, which no change to the schema would mend. */
function misunderstanding(read: Read): string | undefined {
  const name = read.path.length === 2 ? read.path[1]! : '';
  if (isCalled(read) || name === 'input') return 'The first argument of execute is the object of inputs itself.';
  return Object.hasOwn(EXECUTE_CONTEXT, name) ? 'Murph passes that in the second argument of execute.' : undefined;
}

/** A cursor that the code sets on a copy of the input is missing only at first. */
function isAssigned({ chain }: Read): boolean {
  const access = chain.at(-1)!;
  return /^\w+\.\w+$/.test(textOf(access)) && new RegExp(`\\b${textOf(access)}\\s*=(?!=)`).test(access.file.text);
}

/** In `input.query ?? input.q`, unlike in a list, one value is enough. */
function isInOperator(plugin: Plugin, read: Read): boolean {
  const chain = fallbacksAround(plugin, read);
  return chain !== undefined && !textOf(chain).startsWith('[');
}

function explain(plugin: Plugin, tool: Member, read: Read): Problem {
  const name = read.path.at(-1)!;
  const properties = propertiesIn(ownerSchema(tool, read))!;
  const fault = `The schema of ${labelOf(tool)} has no ${quote(read.path.slice(1).join('.'))}, so this is always undefined.`;
  const place = { at: read.keyAt, related: callsLeadingTo(read.chain) };
  const advice = misunderstanding(read);
  if (advice) return { ...place, severity: 'warning', message: `${fault} ${advice}` };

  const unread = [...properties.fields.keys()].filter(
    (key) => !inputReads(tool).some(({ path }) => path.at(-1) === key),
  );
  const meant =
    closest(name, properties.fields.keys()) ??
    unread.find((key) => key === 'query' || key.toLowerCase().endsWith(name.toLowerCase()));
  // A general helper has options that this tool does not offer.
  const isHelpersOption =
    !meant &&
    !contains(tool.at, read.keyAt) &&
    read.chain.length > 1 &&
    (isOptional(plugin, read) || isTested(plugin, read));
  const isHarmless =
    isHelpersOption ||
    isAssigned(read) ||
    (isInOperator(plugin, read) &&
      hasWorkingFallback(
        plugin,
        read,
        inputReads(tool),
        (other) => other.path.length === read.path.length && mayBeGiven(tool, other),
      ));
  // Declaring a misspelt name, or one that Murph will not pass, would silence the finding and change nothing.
  const isUnpassed = searchUse(tool) === 'called' && !isOptional(plugin, read) && !isTested(plugin, read);
  const remedy = isUnpassed
    ? ' Murph passes only "query" and "limit": do without it.'
    : ' Declare it, or do not read it.';
  const type = /^(?:limit|page|offset|count)$/.test(name) ? 'number' : 'string';
  return {
    ...place,
    severity: isHarmless ? 'info' : 'warning',
    message: `${fault}${didYouMean(meant) || remedy}`,
    fixes: () => [
      meant ? suggestion(`Read ${quote(meant)}`, changeKey(plugin, read, meant)) : undefined,
      meant || isUnpassed
        ? undefined
        : suggestion(`Add ${quote(name)} to the schema`, addProperty(plugin, properties, name, `{ type: '${type}' }`)),
    ],
  };
}
