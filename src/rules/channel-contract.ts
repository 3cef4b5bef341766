import {
  describe,
  type Fields,
  fieldsOf,
  isNullish,
  optionsOf,
  type Presence,
  type Snapshot,
  truthOf,
} from '../evaluate';
import type { Span } from '../files/source-file';
import { addProperty, renameKey, setString } from '../fixes/code';
import { type Fix, suggestion } from '../fixes/fix';
import { CHANNEL_FUNCTIONS } from '../murph/connector';
import { isValidId } from '../murph/names';
import { headOf, presenceOfOption } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import { closest, quote } from '../text/words';
import { checkExport } from './support/exports';
import { judge, keyAt, readField, REFUSES, valueAt } from './support/judge';
import type { Problem, Rule } from './rule';

export const channelContract: Rule = {
  id: 'channel-contract',
  bearsOn: 'loads',
  summary: "A channel's id must equal the manifest's, and its `runtime` must have everything that Murph calls.",
  *check(plugin) {
    for (const module of plugin.modules.filter(({ listed }) => listed.capability === 'channels')) {
      yield* checkExport(plugin, module, 'channel');
      const exported = module.exported?.value;
      for (const [index, channel] of (exported ? optionsOf(exported) : []).entries()) {
        if (channel.kind !== 'fields' || channel.className === 'Promise') continue;
        yield* checkChannel(
          plugin,
          channel,
          presenceOfOption(exported!, index),
          module.exported!.keyAt ?? module.listed.at,
        );
      }
    }
  },
};

function* checkChannel(plugin: Plugin, channel: Fields, presence: Presence, channelAt: Span): Iterable<Problem> {
  const wanted = plugin.manifest.id && isValidId(plugin.manifest.id) ? plugin.manifest.id : undefined;
  function need(
    object: Fields,
    key: string,
    fallback: Span,
    refuses: (value: Snapshot) => boolean | undefined,
    requirement: string,
    fix?: () => Fix | undefined,
  ): Problem[] {
    const at = valueAt(object, key, fallback);
    const owner = object === channel ? 'channel' : "channel's runtime";
    const explain = (value: Snapshot): Pick<Problem, 'at' | 'message' | 'fixes'> => ({
      at,
      message: `${isNullish(value) ? `The ${owner} has no "${key}"` : `The ${key} of the ${owner} is ${describe(value)}`}, so ${REFUSES}. It must be ${requirement}.`,
      fixes: () => [fix?.()],
    });
    return judge({
      value: readField(object, key),
      presence,
      subject: `the ${key} of the ${owner}`,
      at,
      refuses,
      explain,
    });
  }
  const differs = (value: Snapshot): boolean | undefined =>
    value.kind === 'text' ? undefined : value.kind !== 'known' || (wanted ? value.value !== wanted : !value.value);
  const setId = (object: Fields) => () =>
    wanted
      ? suggestion(`Set the id to ${quote(wanted)}`, setString(plugin, object, 'id', wanted, undefined, []))
      : undefined;
  const sameId = `the manifest's id${wanted ? `, ${quote(wanted)}` : ''}`;
  yield* need(channel, 'id', channelAt, differs, sameId, setId(channel));

  const misnamed = [...channel.fields].find(
    ([key, { value }]) => key !== 'runtime' && fieldsOf(value)?.fields.has('postReply'),
  );
  const rename = (): Fix | undefined =>
    misnamed && suggestion(`Change ${quote(misnamed[0])} to "runtime"`, renameKey(plugin, misnamed[1], 'runtime'));
  yield* need(
    channel,
    'runtime',
    keyAt(channel, misnamed?.[0] ?? '', channelAt),
    (value) => !truthOf(value) || value.kind !== 'fields',
    'an object',
    rename,
  );

  for (const runtime of optionsOf(readField(channel, 'runtime'))) {
    if (runtime.kind !== 'fields') continue;
    const at = keyAt(channel, 'runtime', runtime.at ? headOf(runtime.at) : channelAt);
    const add = (key: string, code: string) => (): Fix | undefined => {
      const misspelt = [...runtime.fields].find(([name]) => closest(name, [key]));
      if (runtime.fields.has(key)) return undefined;
      return misspelt
        ? suggestion(`Change ${quote(misspelt[0])} to "${key}"`, renameKey(plugin, misspelt[1], key))
        : suggestion(`Add "${key}"`, addProperty(plugin, runtime, key, code));
    };
    yield* need(runtime, 'id', at, differs, sameId, setId(runtime));
    yield* need(
      runtime,
      'capabilities',
      at,
      (value) => value.kind !== 'list' || value.className !== undefined,
      'an array',
      add('capabilities', '[]'),
    );
    for (const name of CHANNEL_FUNCTIONS) {
      yield* need(
        runtime,
        name,
        at,
        (value) => value.kind !== 'function',
        'a function',
        add(name, `() => {\n  throw new Error('${name} is not written yet');\n}`),
      );
    }
  }
}
