import { type Field, truthOf } from '../../evaluate';
import { definitionOf, removeCode } from '../../fixes/code';
import { type Fix, suggestion } from '../../fixes/fix';
import { CONTRIBUTIONS } from '../../murph/connector';
import type { Plugin } from '../../plugin/model';
import { connectorAt, judge, keyAt, readField, REFUSES } from './judge';
import type { Problem } from '../rule';

/** A connector's attempts to contribute a channel or a model provider. `advice` says where such a thing belongs. */
export function* checkContributions(
  plugin: Plugin,
  kind: keyof typeof CONTRIBUTIONS,
  noun: string,
  advice: string,
): Iterable<Problem> {
  const { refused, ignored } = CONTRIBUTIONS[kind];
  const isAttempt = (field: Field | undefined): field is Field =>
    field !== undefined &&
    truthOf(field.value) !== false &&
    field.value.kind !== 'known' &&
    !(field.value.kind === 'list' && field.value.items.every((item) => item.value.kind === 'known'));
  for (const connector of plugin.connectors) {
    const { object, module, presence } = connector;
    const remove = (key: string) => (): (Fix | undefined)[] => [
      suggestion(`Remove "${key}"`, removeCode(plugin, definitionOf(plugin, object.fields.get(key)!))),
    ];
    const at = keyAt(object, refused, connectorAt(connector));
    // An object that is open may hold anything, which `unverified` says once.
    if (object.fields.has(refused)) {
      yield* judge({
        value: readField(object, refused),
        presence,
        subject: `whether "${refused}" is set`,
        at,
        refuses: truthOf,
        explain: () => ({
          at,
          message: `A connector may not contribute ${noun}: with "${refused}" set, ${REFUSES}. ${advice}`,
          fixes: remove(refused),
        }),
      });
    }
    const isAlsoChannel = plugin.modules.some(
      ({ listed }) => listed.capability === 'channels' && listed.path === module.listed.path,
    );
    for (const key of ignored) {
      const message = `Murph silently ignores "${key}": a connector cannot contribute ${noun}. ${advice}`;
      if (isAttempt(object.fields.get(key)))
        yield { severity: 'warning', at: keyAt(object, key, at), message, fixes: remove(key) };
    }
    for (const key of isAlsoChannel ? [] : [refused, ...ignored]) {
      const field = module.exports?.fields.get(key);
      if (!isAttempt(field) || field.value === object.fields.get(key)?.value) continue;
      yield {
        severity: 'warning',
        at: field.keyAt ?? at,
        message: `Murph silently ignores the export "${key}": a connector module cannot contribute ${noun}. ${advice}`,
      };
    }
  }
}
