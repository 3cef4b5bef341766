import { textOf } from '../../files/source-file';
import type { Plugin } from '../../plugin/model';
import { secretsIn } from '../../plugin/secrets';
import { kindAmong, type Values } from '../environment';
import { secretsInVariable } from './in-variables';
import type { Secret } from './secret';

/** The secrets that are known before a run starts: in its variables, in a proxy's address, and written in the code. */
export function knownSecrets(plugins: readonly Plugin[], values: Values, inherited: Values): Secret[] {
  return [
    ...Object.entries(values).flatMap(([name, value = '']) => secretsInVariable(name, value, kindAmong(plugins, name))),
    ...Object.entries(inherited).flatMap(([name, value = '']) =>
      /_proxy$/i.test(name) ? secretsInVariable(name, value, 'setting') : [],
    ),
    ...plugins
      .flatMap(({ sources }) => [...sources.values()])
      .flatMap(secretsIn)
      .map((span) => ({ text: textOf(span), origin: "the plugin's code", isCredential: true })),
  ];
}
