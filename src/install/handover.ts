import path from 'node:path';
import { Workspace } from '../check/workspace';
import { disk } from '../files/disk';
import { DEFAULT_PORT, ROUTES } from '../murph/api';
import { CONTAINER, DEFAULT_HOME_FOLDER, PLUGINS_FOLDER } from '../murph/layout';
import { allTraces, envKeyOf, isPathCredential, readsStoredCredential, variableReads } from '../plugin/credential-use';
import type { Plugin } from '../plugin/model';
import { newTouches, pluginTouches, type Touch } from '../plugin/touches';
import { runsOf } from '../plugin/traces';
import type { Archive, OperatorStep } from '../protocol/pack';
import { info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { TOUCH_KINDS } from '../protocol/touches';
import { listOf, shellWord } from '../text/words';

interface NeededVariable {
  readonly name: string;
  readonly purpose?: string;
}

/** The credentials' variables, then the others that the code reads. */
export function variablesFor(plugin: Plugin): NeededVariable[] {
  const purposes = new Map<string, string | undefined>();
  for (const connector of plugin.connectors) {
    const name = envKeyOf(connector);
    const canConnect = !isPathCredential(connector) && readsStoredCredential(allTraces(plugin, connector));
    const purpose = `${isPathCredential(connector) ? 'the path for' : 'the key of'} ${connector.id ?? 'the connector'}`;
    if (name) purposes.set(name, canConnect ? `${purpose}, unless it is typed into Connect` : purpose);
  }
  const read = variableReads(runsOf(plugin).map(({ trace }) => trace)).map(({ path: [, name] }) => name!);
  for (const name of read.sort()) if (name !== '*' && !purposes.has(name)) purposes.set(name, undefined);
  return Array.from(purposes, ([name, purpose]) => ({ name, purpose }));
}

/** What the plugin touches and the copy in this folder does not. */
export function touchesSince(plugin: Plugin, folder: string): Touch[] {
  return newTouches(pluginTouches(plugin), pluginTouches(new Workspace(disk).check(folder).plugin));
}

export function remarksOnVariables(plugin: Plugin): Remark[] {
  const variables = variablesFor(plugin).map(({ name, purpose }) => (purpose ? `${name} (${purpose})` : name));
  return variables.length > 0 ? [info(`From Murph's environment it reads ${listOf(variables, 'and')}.`)] : [];
}

export function remarksOnTouches(touches: readonly Touch[]): Remark[] {
  const lines = Object.entries(TOUCH_KINDS).flatMap(([kind, heading]) => {
    const names = touches
      .filter((touch) => touch.kind === kind)
      .map(({ name, uses }) => (uses.length > 0 ? `${name} (${uses.join(', ')})` : name));
    return names.length > 0 ? [`${heading}: ${names.join('; ')}.`] : [];
  });
  return lines.length > 0 ? [warning(['This copy touches what the one before it did not.', ...lines].join('\n'))] : [];
}

/** What the operator has to do with an archive. */
export function operatorSteps(plugin: Plugin, { file, unpackIn }: Archive): OperatorStep[] {
  const archive = shellWord(path.basename(file));
  const local = `"\${MURPH_HOME:-$HOME/${DEFAULT_HOME_FOLDER}}/${unpackIn}"`;
  const inContainer = `${CONTAINER.home}/${unpackIn}`;
  const unpack = `sh -c 'mkdir -p ${inContainer} && tar -xzf - -C ${inContainer}' < ${archive}`;
  const variables = variablesFor(plugin).map(({ name, purpose }) => (purpose ? `${name}: ${purpose}` : name));
  const steps: OperatorStep[] = [
    {
      text: `Move any earlier copy of ${plugin.manifest.id} out of the Murph home's ${PLUGINS_FOLDER} folder. Then unpack it:`,
      lines: [`mkdir -p ${local} && tar -xzf - -C ${local} < ${archive}`],
    },
    {
      text: "Or, for Murph's container, under Docker or Compose:",
      lines: [
        `docker exec -i ${CONTAINER.name} ${unpack}`,
        `docker compose -f ${CONTAINER.composeFile} exec -T ${CONTAINER.name} ${unpack}`,
      ],
    },
    {
      text: "It reads these variables. To set one, add it to Murph's environment and restart Murph, or make its container anew:",
      lines: variables,
    },
    {
      text: 'For a new plugin, reload and look for "status":"loaded" in its entry. After replacing one, restart Murph instead:',
      lines: [`curl -X POST http://localhost:${DEFAULT_PORT}${ROUTES.reload}`],
    },
  ];
  return steps.filter(({ lines }) => lines.length > 0);
}
