import { type Field, type Fields, knownString, valueOf } from '../evaluate';
import type { Span } from '../files/source-file';
import { definitionOf, removeCode, replaceString } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { labelOf } from '../fixes/members';
import { AUTH_TYPES, CREDENTIAL_KINDS, RETRIEVAL_PROFILES } from '../murph/connector';
import { CREDENTIAL_FIELDS, TOOL_FIELDS } from '../murph/fields';
import { LIST_KEYS } from '../plugin/members';
import type { Connector, Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { envKeyFor, jsString, labelFor, nameFor } from '../templates';
import { closest, didYouMean, quote } from '../text/words';
import { connectorAt, keyAt, valueAt } from './support/judge';
import { checkMemberLists } from './support/member-lists';
import type { Problem, Rule } from './rule';
import { checkShape, isUsedByAuthor, type Shape, type Subject } from './support/shapes/check-shape';
import { CONNECTOR_SHAPE, CREDENTIAL_SHAPE, SOURCE_SHAPE, TOOL_SHAPE } from './support/shapes/descriptors';

/** Keys that Murph reads, but one level further in. */
const HOMES = {
  connector: new Map(Object.keys(CREDENTIAL_FIELDS).map((key) => [key, '"credential"'])),
  tool: new Map([
    ...Object.keys(TOOL_FIELDS.retrieval!.fields!).map((key) => [key, '"retrieval"'] as const),
    ['required', '"inputSchema"'],
    ['properties', '"inputSchema"'],
  ]),
};

export const descriptorShape: Rule = {
  id: 'descriptor-shape',
  bearsOn: 'used',
  summary: 'Connectors, credentials, tools and sources must have the keys, types and values that Murph reads.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      yield* checkMemberLists(plugin, connector);
      // An object with no id is not the connector, and a list of all that it lacks would only be noise.
      if (connector.object.fields.has('id') || connector.credential) yield* checkConnector(plugin, connector);
      yield* checkCredential(plugin, connector);
      for (const member of membersOf(connector)) yield* checkMember(plugin, member);
    }
  },
};

function strayKeys(plugin: Plugin, homes?: ReadonlyMap<string, string>): Subject['strayKey'] {
  return (key: string, field: Field) => {
    const { keyAt: at, value, inherited } = field;
    if (!at || inherited || key.startsWith('_') || isUsedByAuthor(plugin, key)) return undefined;
    const home = homes?.get(key);
    if (home)
      return { severity: 'warning', at, message: `Murph does not read ${quote(key)} here. It belongs inside ${home}.` };
    const fixes = (): ReturnType<typeof suggestion>[] =>
      value.kind === 'known'
        ? [suggestion(`Remove ${quote(key)}`, removeCode(plugin, definitionOf(plugin, field)))]
        : [];
    return { severity: 'info', at, message: `Murph does not read ${quote(key)}, and nor does this plugin.`, fixes };
  };
}

function* checkConnector(plugin: Plugin, connector: Connector): Iterable<Problem> {
  const { object, id = '' } = connector;
  const name = plugin.manifest.name ?? nameFor(id);
  const problems = checkShape(plugin, CONNECTOR_SHAPE, {
    object,
    label: 'the connector',
    at: connectorAt(connector),
    strayKey: strayKeys(plugin, HOMES.connector),
    proposal: (key) => jsString(key === 'name' ? name : `Context from ${name}.`),
  });
  const lists = Object.values(LIST_KEYS).map((key) => valueAt(object, key, plugin.manifest.file.span(0, 0)));
  yield* problems
    .filter(({ at }) => !lists.some((list) => list.file === at.file && list.start === at.start))
    .map((problem) => asRouteError(connector, problem));
  yield* blankFields(object, CONNECTOR_SHAPE, connectorAt(connector));
}

/** Text that Murph needs, left empty. */
function blankFields(object: Fields, { facts, skipped }: Shape, fallback: Span): Problem[] {
  const problems: Problem[] = [];
  object.fields.forEach(({ value }, key) => {
    const fact = knownString(value)?.trim() === '' && !skipped?.includes(key) ? facts[key] : undefined;
    if (fact?.type !== 'string' || !fact.whenMissing || fact.values) return;
    const message = `"${key}" is blank, so ${fact.whenMissing}. Fill it in.`;
    problems.push({ severity: 'warning', at: valueAt(object, key, fallback), message });
  });
  return problems;
}

/** Murph calls `distributions.includes` for every connector whenever it lists integrations. */
function asRouteError(connector: Connector, problem: Problem): Problem {
  const value = valueOf(connector.object, 'distributions');
  const breaksRoute =
    value && value.kind !== 'list' && knownString(value) === undefined && problem.message.startsWith('"distributions"');
  return breaksRoute
    ? {
        ...problem,
        severity: 'error',
        message: `"distributions" must be an array. As it is, Murph's whole integrations page fails with status 500.`,
      }
    : problem;
}

function* checkCredential(plugin: Plugin, connector: Connector): Iterable<Problem> {
  const { object, credential, id = 'service' } = connector;
  const at = keyAt(object, 'credential', connectorAt(connector));
  const value = valueOf(object, 'credential');
  if (value?.kind === 'list' || value?.kind === 'function' || (value?.kind === 'known' && value.value != null)) {
    yield {
      severity: 'warning',
      at,
      message:
        '"credential" must be an object with authType, credentialKind and envKey. Murph loads this, but the card cannot connect.',
    };
  }
  if (!credential) return;
  const [written, kind] = ['authType', 'credentialKind'].map((key) => knownString(valueOf(credential, key)));
  const told =
    AUTH_TYPES.find((each) => each === written) ?? AUTH_TYPES.find((each) => CREDENTIAL_KINDS[each] === kind);
  const authType = told ?? 'api_key';
  const proposals = (): Record<string, string> => ({
    authType,
    credentialKind: CREDENTIAL_KINDS[authType],
    envKey: envKeyFor(id, authType),
    credentialLabel: labelFor(authType),
  });
  yield* checkShape(plugin, CREDENTIAL_SHAPE, {
    object: credential,
    label: 'the credential',
    at,
    strayKey: strayKeys(plugin),
    proposal: (key) => jsString(proposals()[key]!),
    likelyValue: (key) => told && proposals()[key],
  });
  yield* blankFields(credential, CREDENTIAL_SHAPE, at);
}

function* checkMember(plugin: Plugin, member: Member): Iterable<Problem> {
  const { kind, object, nameAt, name } = member;
  const subject: Subject = {
    object,
    label: labelOf(member),
    at: nameAt,
    strayKey: strayKeys(plugin, kind === 'tool' ? HOMES.tool : undefined),
    proposal: (key) => (key === 'description' && name ? jsString(`${nameFor(name)}.`) : undefined),
  };
  const shape = kind === 'tool' ? TOOL_SHAPE : SOURCE_SHAPE;
  yield* checkShape(plugin, shape, subject);
  yield* blankFields(object, shape, nameAt);

  const retrieval = valueOf(object, 'retrieval');
  const profile = retrieval?.kind === 'fields' ? valueOf(retrieval, 'profile') : undefined;
  const text = knownString(profile);
  // Murph's docs call their list "common" profiles, so only one that looks misspelt is suspect.
  const meant =
    text === undefined || RETRIEVAL_PROFILES.some((each) => each === text)
      ? undefined
      : closest(text, RETRIEVAL_PROFILES);
  if (!meant) return;
  const message = `Murph treats the unknown profile ${quote(text!)} as "generic".${didYouMean(meant)}`;
  yield {
    severity: 'warning',
    at: profile!.at ?? nameAt,
    message,
    fixes: () => [suggestion(`Change to "${meant}"`, replaceString(profile, meant))],
  };
}
