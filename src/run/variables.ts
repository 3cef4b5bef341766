import { childrenOf, knownString, type Node, valueOf } from '../evaluate';
import { envKeyOf } from '../plugin/credential-use';
import type { Plugin } from '../plugin/model';
import { runsOf } from '../plugin/traces';
import { kindOfName } from '../plugin/variable-names';
import { variableKind } from '../plugin/variables';
import { info } from '../protocol/remark';
import type { Remark, Variable } from '../protocol/run';
import { listOf } from '../text/words';
import { isPassable, namesRead, type Values } from './environment';
import { isSecretValue, secretsInVariable } from './secrets/in-variables';
import { Masker } from './secrets/masker';

const VARIABLE_NAME = /^[A-Z][A-Z\d_]+$/;
/** Node and common packages look these up by themselves, and work without them. */
const OPTIONAL =
  /^(NODE|UNDICI|JEST|WATCH|TERM|FORCE|NO|LC|XDG|WS|OTEL)_|^(TERM|TMUX|CI|TZ|LANG|COLORTERM|READABLE_STREAM)$|DEBUG|_LOG/;
const MAX_NAMED = 8;

/** The credentials' variables, then the others that the code reads. */
export function variablesOf(plugin: Plugin): Variable[] {
  const keys = plugin.connectors.flatMap((connector) => envKeyOf(connector) ?? []);
  const read = namesRead(plugin);
  const prefixes = new Set(keys.map((name) => name.split('_')[0]));
  const isLikely = (name: string): boolean =>
    !name.endsWith('_') && (kindOfName(name) !== undefined || prefixes.has(name.split('_')[0]));
  const likely = read.has('*') ? namesSpelled(plugin).filter(isLikely) : [];
  return [...new Set([...keys, ...read, ...likely])].filter(isPassable).map((name) => describeVariable(plugin, name));
}

/** With its value, a variable whose name says nothing can still prove to be a setting. */
export function describeVariable(plugin: Plugin, name: string, value = ''): Variable {
  const owner = plugin.connectors.find((connector) => envKeyOf(connector) === name);
  const credential = owner && (knownString(valueOf(owner.credential, 'credentialLabel')) ?? 'API key');
  const kind = variableKind(plugin, name);
  if (isSecretValue(value, kind)) return { name, credential, isSecret: true };
  return { name, credential, isSecret: false, shown: new Masker(secretsInVariable(name, value, kind)).mask(value) };
}

/** What a run takes from an environment: the plugin's variables, and those that unseen code may read on its behalf. */
export function valuesFrom(environment: Values, plugin: Plugin): Values {
  const hasUnseenReads =
    namesRead(plugin).has('*') ||
    runsOf(plugin).some(({ trace }) => trace.gaps.length > 0) ||
    plugin.imports.some(({ specifier }) => !/^(\.|node:)/.test(specifier));
  const spelled = hasUnseenReads ? namesSpelled(plugin) : [];
  const isSpelled = (name: string): boolean =>
    spelled.some((each) => name === each || (each.endsWith('_') && name.startsWith(each)));
  const names = [...variablesOf(plugin).map(({ name }) => name), ...Object.keys(environment).filter(isSpelled)];
  return Object.fromEntries(names.map((name) => [name, environment[name]]));
}

/** For a run that failed, since the fault may be the run's and not the plugin's. */
export function withheldRemarks(unset: readonly string[], offered: readonly string[]): Remark[] {
  const names = unset.filter((name) => isPassable(name) && !OPTIONAL.test(name) && !offered.includes(name));
  if (names.length === 0) return [];
  const listed = listOf(names.slice(0, MAX_NAMED), 'and');
  return [
    info(
      `The code also looked for ${listed}, which this run was not given. To give it a variable, use --env NAME, or Add… in the run panel.`,
    ),
  ];
}

/**
 * The keys and strings in the code that are written like a variable's name, or a prefix of one. Where `process.env` is
 * handed over whole, as to `schema.parse`, the variables that matter are among them.
 */
function namesSpelled({ parses, sources }: Plugin): string[] {
  const pending: Node[] = [...parses.values()].flatMap((parsed) => ('program' in parsed ? parsed.program : []));
  const inJson = [...sources.values()].flatMap(({ path, text }) =>
    path.endsWith('.json') ? Array.from(text.matchAll(/"(\w+)"/g), ([, name]) => name) : [],
  );
  const inCode: unknown[] = [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const key = node.type === 'MemberExpression' ? node.property : 'key' in node ? node.key : undefined;
    if (node.type === 'Literal') inCode.push(node.value);
    else if (node.type === 'TemplateElement') inCode.push(node.value.cooked);
    else if (key?.type === 'Identifier' && !('computed' in node && node.computed)) inCode.push(key.name);
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
  const names = [...inCode, ...inJson].filter((name) => typeof name === 'string');
  return [...new Set(names.filter((name) => VARIABLE_NAME.test(name)))];
}
