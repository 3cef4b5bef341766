import { optionsOf, truthOf, usualOf } from '../evaluate';
import { contains, textOf } from '../files/source-file';
import { type Change, type Fix, replace, suggestion } from '../fixes/fix';
import { envKeyOf, looksLikeSecret, variableReads, workingTraces } from '../plugin/credential-use';
import type { Handler } from '../plugin/model';
import { envRead } from '../templates/literals';
import { connectorAt } from './support/judge';
import type { Rule } from './rule';

export const isConfigured: Rule = {
  id: 'is-configured',
  bearsOn: 'used',
  summary: '`isConfigured` must be synchronous, and true only when the source can be used.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      const handler = connector.isConfigured;
      if (!handler?.result) continue;
      const { result, field } = handler;
      const at = field.keyAt ?? connectorAt(connector);
      if (optionsOf(result).some((option) => option.kind === 'fields' && option.className === 'Promise')) {
        const message =
          'isConfigured must return a boolean at once. It returns a promise, which counts as true whatever it holds. Just test for the credential.';
        yield {
          severity: 'warning',
          at,
          message,
          fixes: () => [suggestion('Make it synchronous', dropAsync(handler))],
        };
        continue;
      }
      if (result.kind === 'known' && result.value === undefined && result.at && textOf(result.at) === '}') {
        yield {
          severity: 'warning',
          at,
          message: 'isConfigured returns nothing. Return whether there is a credential.',
        };
        continue;
      }
      // As in `process.env.KEY !== ''`, which nothing but the variables decides.
      const isByVariables =
        handler.trace.calls.length === 0 && handler.trace.reads.every(({ path }) => path[0] === 'env');
      const unset =
        isByVariables && /!==?\s*(?:''|""|null\b)/.test(field.value.at ? textOf(field.value.at) : '')
          ? usualOf(result)
          : result;
      // A source that needs no credential is always configured.
      const envKey = envKeyOf(connector);
      const needsKey = variableReads(workingTraces(plugin, connector)).some(({ path }) => path[1] === envKey);
      // A folder or an address may have a default. A secret cannot.
      const mayHaveDefault =
        unset.kind === 'known' &&
        !looksLikeSecret(envKey ?? '') &&
        (variableReads([handler.trace]).length > 0 || !result.at);
      if (truthOf(unset) !== true || !needsKey || mayHaveDefault) continue;
      const test = (): (Fix | undefined)[] =>
        result.at && textOf(result.at) === 'true' && field.at && contains(field.at, result.at)
          ? [suggestion(`Test ${envKey}`, replace(result.at, `Boolean(${envRead(envKey!)})`))]
          : [];
      yield {
        severity: 'warning',
        at,
        message: `isConfigured is true even when ${envKey} is not set, though the tools need it. Return whether there is a credential.`,
        fixes: test,
      };
    }
  },
};

function dropAsync({ field: { at, value } }: Handler): Change | undefined {
  const whole = at && value.at && contains(at, value.at) ? at : value.at;
  const keyword = whole && !/\bawait\b/.test(textOf(whole)) ? /\basync\s*/.exec(textOf(whole)) : null;
  return keyword
    ? replace(whole!.file.span(whole!.start + keyword.index, whole!.start + keyword.index + keyword[0].length), '')
    : undefined;
}
