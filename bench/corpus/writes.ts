// Measures how well writes are found in the plugins that wrap.ts made of an outside checkout.
// Usage: tsx bench/corpus/writes.ts PLUGINS [--held-out] [--list]
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Workspace } from '../../src/check/workspace';
import { gravest } from '../../src/effects';
import { disk } from '../../src/files/disk';
import { effectsOf } from '../../src/plugin/effects';
import { row } from '../figures';

/** The label is the verb that an action's authors began its file name with. The classifier never sees that name. */
const READS = /^(get|list|find|search|retrieve|fetch|lookup|query|count)[-_.A-Z](?!.*or[-_]?(create|add))/;
const WRITES =
  /^(create|update|delete|send|add|remove|upload|set|edit|insert|upsert|move|rename|cancel|archive|invite|publish|submit|subscribe|unsubscribe|assign|post|reply|append|mark|close)[-_.A-Z]/;

export function labelOf(action: string) {
  return READS.test(action) ? 'read' : WRITES.test(action) ? 'write' : undefined;
}

/** A third of the services are never looked at while the classifier is tuned. */
export function isHeldOut(service: string) {
  return createHash('sha256').update(service).digest().readUInt32BE() % 3 === 0;
}

function judge(folder: string) {
  const { plugin } = new Workspace(disk).check(folder);
  return plugin.connectors
    .flatMap(({ tools }) => tools)
    .flatMap((tool) => {
      const label = labelOf(tool.name.slice(tool.name.indexOf('.') + 1));
      const effect = gravest(effectsOf(plugin, tool));
      return label ? [{ name: tool.name, label, found: effect?.nature ?? 'nothing', summary: effect?.summary }] : [];
    });
}

function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { 'held-out': { type: 'boolean', default: false }, list: { type: 'boolean' } },
  });
  const [plugins] = positionals;
  const services = fs.readdirSync(plugins).filter((service) => isHeldOut(service) === values['held-out']);
  const actions = services.flatMap((service) => judge(path.resolve(plugins, service)));
  const flagged = actions.filter(({ found }) => found === 'write');
  const writes = actions.filter(({ label }) => label === 'write');
  const hits = flagged.filter(({ label }) => label === 'write').length;
  const count = (nature: string) => actions.filter(({ found }) => found === nature).length;

  if (values.list)
    for (const { name, label, found, summary = '' } of actions)
      if ((label === 'write') !== (found === 'write')) console.log(`${name}: ${label}, found ${found} ${summary}`);
  row('Services', 'Actions', 'Precision', 'Recall', 'Unverified', 'No call found');
  row(
    ...[services.length, actions.length].map(String),
    ...[hits / flagged.length, hits / writes.length].map((share) => share.toFixed(3)),
    ...[count('unknown'), count('nothing')].map(String),
  );
}

if (require.main === module) main();
