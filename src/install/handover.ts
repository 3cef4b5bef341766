import path from 'node:path';
import { DEFAULT_PORT, ROUTES } from '../murph/api';
import { CONTAINER, DEFAULT_HOME_FOLDER, PLUGINS_FOLDER } from '../murph/layout';
import { allTraces, envKeyOf, isPathCredential, readsStoredCredential, variableReads } from '../plugin/credential-use';
import type { Plugin } from '../plugin/model';
import { runsOf } from '../plugin/traces';
import type { Archive, OperatorStep } from '../protocol/pack';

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

function shellWord(text: string): string {
  return /^[\w.+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
