import type { Node as JsonNode } from 'jsonc-parser';
import { jsonMember, jsonSpan } from '../files/json';
import type { SourceFile } from '../files/source-file';
import { replace, suggestion } from '../fixes/fix';
import { LEVELS, SETTINGS_FILE } from '../plugin/settings';
import { VARIABLE_KINDS } from '../plugin/variable-names';
import { closest, didYouMean, listOf, quote } from '../text/words';
import type { Problem, Rule } from './rule';

export const kitConfig: Rule = {
  id: 'kit-config',
  bearsOn: 'none',
  summary: `\`${SETTINGS_FILE}\` must be valid, and name only rules and levels that exist.`,
  *check(_plugin, { settings: { file, syntaxError, tree, node: nodeSetting }, ruleIds }) {
    if (syntaxError)
      yield {
        severity: 'warning',
        at: syntaxError.at,
        message: `${syntaxError.message}. None of these settings apply.`,
      };
    if (!file || !tree) return;
    const [rules, variables] = [jsonMember(tree, 'rules'), jsonMember(tree, 'variables')];
    for (const node of [tree, rules, variables]) {
      if (node && node.type !== 'object')
        yield {
          severity: 'warning',
          at: jsonSpan(file, node),
          message: `This must be an object, as in ${node === variables ? '{ "variables": { "ACME_TENANT": "setting" } }' : '{ "rules": { "name-prefix": "off" } }'}.`,
        };
    }
    for (const [key] of pairsIn(tree)) yield* oneOf(file, key, ['rules', 'node', 'variables', '$schema'], 'setting');
    const version = jsonMember(tree, 'node');
    if (version && !nodeSetting)
      yield {
        severity: 'warning',
        at: jsonSpan(file, version),
        message:
          'This is not a Node that Murph runs on, so it has no effect. Write a version from 22.13 in quotes, such as "24" or "24.16".',
      };
    for (const [key, level] of pairsIn(rules)) {
      yield* oneOf(file, key, ruleIds, 'rule');
      yield* oneOf(file, level, LEVELS, 'level', ` Use ${listOf(LEVELS.map(quote), 'or')}.`);
    }
    for (const [, kind] of pairsIn(variables))
      yield* oneOf(file, kind, VARIABLE_KINDS, 'kind of variable', ` Use ${listOf(VARIABLE_KINDS.map(quote), 'or')}.`);
  },
};

function pairsIn(object: JsonNode | undefined): [JsonNode, JsonNode][] {
  return object?.type === 'object' ? object.children!.map((property) => property.children as [JsonNode, JsonNode]) : [];
}

function oneOf(file: SourceFile, node: JsonNode, allowed: readonly string[], noun: string, advice = ''): Problem[] {
  if (allowed.includes(node.value)) return [];
  const [at, text] = [jsonSpan(file, node), String(node.value ?? node.type)];
  const meant = closest(text, allowed) ?? allowed.find((each) => text.length > 2 && each.startsWith(text));
  const message = `There is no ${noun} ${quote(text)}, so this has no effect.${didYouMean(meant) || advice}`;
  return [
    {
      severity: 'warning',
      at,
      message,
      fixes: () => [meant ? suggestion(`Change to "${meant}"`, replace(at, `"${meant}"`)) : undefined],
    },
  ];
}
