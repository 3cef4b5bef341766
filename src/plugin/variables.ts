import { oncePer } from '../text/memoized';
import { envKeyOf, isPathCredential } from './credential-use';
import type { Plugin } from './model';
import { readSettings } from './settings';
import { kindOfName, type VariableKind } from './variable-names';

const declaredKinds = oncePer((plugin: Plugin) => readSettings(plugin.files, plugin.root).variables);

/**
 * Whether an environment variable holds a secret or a plain setting: as the author says in `.murph-kit.json`, else as a
 * connector's `credential` says, else as its name says. Nothing, if none of them tells.
 */
export function variableKind(plugin: Plugin, name: string): VariableKind | undefined {
  const declared = declaredKinds(plugin).get(name);
  if (declared) return declared;
  const connector = plugin.connectors.find((each) => envKeyOf(each) === name);
  if (connector) return isPathCredential(connector) ? 'setting' : 'secret';
  return kindOfName(name);
}
