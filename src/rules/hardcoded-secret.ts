import { spanOf } from '../evaluate';
import { type Span, textOf } from '../files/source-file';
import { type Change, replace, suggestion } from '../fixes/fix';
import { nodesAt } from '../plugin/anchors';
import { envKeyOf } from '../plugin/credential-use';
import type { Plugin } from '../plugin/model';
import { secretsIn } from '../plugin/secrets';
import { envRead } from '../templates/literals';
import type { Rule } from './rule';

export const hardcodedSecret: Rule = {
  id: 'hardcoded-secret',
  bearsOn: 'safe',
  summary: "A credential must not be written into the plugin's files.",
  check: (plugin) =>
    [...plugin.sources.values()].flatMap(secretsIn).map((at, _, secrets) => ({
      severity: 'warning',
      at,
      message:
        "This looks like a real credential. Anyone who gets the plugin's files gets it too. Read it from the stored key or a variable, and revoke this one.",
      fixes() {
        const [envKey, ...others] = new Set(plugin.connectors.flatMap((each) => envKeyOf(each) ?? []));
        // With several of either, the wrong pair would send one service's key to another.
        const isSure = others.length === 0 && secrets.every((each) => textOf(each) === textOf(at));
        return envKey && isSure ? [suggestion(`Read ${envKey} instead`, interpolate(plugin, at, envRead(envKey)))] : [];
      },
    })),
};

function interpolate(plugin: Plugin, at: Span, expression: string): Change | undefined {
  const { file } = at;
  const [node, parent] = nodesAt(plugin, at);
  if (node?.type === 'TemplateElement') return replace(at, `\${${expression}}`);
  if (
    node?.type !== 'Literal' ||
    typeof node.value !== 'string' ||
    (parent?.type === 'Property' && parent.key === node)
  )
    return undefined;
  const whole = spanOf(file, node);
  if (parent?.type === 'LogicalExpression' && parent.operator !== '&&' && parent.right === node) {
    // It stands in for another value, which says whose key it is.
    const isOwn = textOf(spanOf(file, parent.left)) === expression;
    return isOwn ? replace(spanOf(file, parent), expression) : undefined;
  }
  if (node.value === textOf(at)) return replace(whole, expression);
  const [before, after] = [file.text.slice(whole.start + 1, at.start), file.text.slice(at.end, whole.end - 1)];
  return /`|\$\{/.test(before + after) ? undefined : replace(whole, `\`${before}\${${expression}}${after}\``);
}
