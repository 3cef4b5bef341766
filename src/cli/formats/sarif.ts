import { pathToFileURL } from 'node:url';
import type { Location, Log, Result } from 'sarif';
import { version } from '../../../package.json';
import { RULES } from '../../rules';
import type { Severity } from '../../rules/rule';
import type { FindingResult, Place, PluginResult } from '../result';
import { fileOf, type Format } from './format';

const LEVELS: Record<Severity, Result.level> = { error: 'error', warning: 'warning', info: 'note' };
const BASE = 'SRCROOT';

export const sarif: Format = (results) => {
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'murph-kit',
            version,
            rules: RULES.map(({ id, summary }) => ({ id, shortDescription: { text: summary } })),
          },
        },
        originalUriBaseIds: { [BASE]: { uri: pathToFileURL('./').href } },
        columnKind: 'utf16CodeUnits',
        results: results.flatMap((plugin) =>
          [...plugin.findings, ...plugin.silenced].map((each) => resultOf(plugin, each)),
        ),
      },
    ],
  };
  return [`${JSON.stringify(log)}\n`];
};

function resultOf(plugin: PluginResult, finding: FindingResult): Result {
  const { rule, severity, message, related, blocksLoad } = finding;
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: message },
    locations: [locationOf(plugin, finding)],
    relatedLocations: related.map((each, id) => ({ id, ...locationOf(plugin, each), message: { text: each.message } })),
    properties: { blocksLoad },
  };
}

function locationOf(plugin: PluginResult, place: Place): Location {
  const { line, column, endLine, endColumn } = place;
  return {
    physicalLocation: {
      artifactLocation: { uri: fileOf(plugin, place).split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
